//! Works out how large an SVG becomes once its entities and references are expanded, without expanding them.

use std::collections::HashMap;

use usvg::roxmltree::{Document, Node, NodeId};

use crate::{LoadError, error::Result, limits};

/// How often usvg may pass through shared definitions, which takes time but no memory.
const VISITS: f64 = 50e6;
/// The most references that the XML parser follows for one entity.
const REFERENCES_PER_ENTITY: usize = 256;

/// Refuses a text whose entities could expand past the size limit, or that has too many attributes to parse.
pub fn check_text(text: &str) -> Result<()> {
    if text.bytes().filter(|byte| *byte == b'=').count() > limits::VALUES {
        return Err(LoadError::new(format!("it has more than the limit of {} attributes", limits::VALUES)));
    }
    let references = |text: &str| text.split('&').skip(1).filter(|rest| !rest.starts_with('#')).count();
    let (mut longest, mut nested) = (0, false);
    for (start, keyword) in text.match_indices("<!ENTITY") {
        let rest = &text[start + keyword.len()..];
        let Some(open) = rest.find(['"', '\'', '<']).filter(|&open| !rest[open..].starts_with('<')) else { continue };
        let value = rest[open + 1..].split(&rest[open..=open]).next().unwrap_or_default();
        (longest, nested) = (longest.max(value.len()), nested || references(value) > 0);
    }
    let each = longest * if nested { REFERENCES_PER_ENTITY } else { 1 };
    if each > 0 && each.saturating_mul(references(text)) > limits::FILE_BYTES {
        return Err(LoadError::new(format!("its entities expand past the limit of {} MiB", limits::FILE_BYTES >> 20)));
    }
    Ok(())
}

/// What an element costs, with all that it holds and refers to. The counts can be astronomical, hence floats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weight {
    /// Elements and letters.
    elements: f64,
    /// Of path data, and an eighth of images, which take that much less room once parsed.
    bytes: f64,
    visits: f64,
    /// The points that a middle marker would go on.
    corners: f64,
    depth: usize,
}

impl Weight {
    /// What an image file of this size costs.
    pub fn of_image(bytes: usize) -> Self {
        Self { bytes: bytes as f64 / 8.0, ..Self::default() }
    }

    /// Adds to a running total, which must stay within the limits.
    pub fn charge(&mut self, cost: Self) -> Result<()> {
        self.add(cost, 1.0);
        let limit = if self.elements > limits::NODES as f64 || self.visits > VISITS {
            format!("{} elements", limits::NODES)
        } else if self.bytes > limits::FILE_BYTES as f64 {
            format!("{} MiB", limits::FILE_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(LoadError::new(format!(
            "with `use`, markers and other references expanded, it is over the limit of {limit}"
        )))
    }

    fn add(&mut self, other: Self, times: f64) {
        self.elements += other.elements * times;
        self.bytes += other.bytes * times;
        self.visits += other.visits * times;
        self.corners += other.corners * times;
        self.depth = self.depth.max(other.depth + 1);
    }
}

/// The weight of a whole document, or an error if it nests too deep.
pub fn weigh(xml: &Document<'_>) -> Result<Weight> {
    let styles = xml.descendants().filter(|node| node.has_tag_name("style")).flat_map(|style| style.children());
    let mut sheet = simplecss::StyleSheet::new();
    styles.filter_map(|text| text.text()).for_each(|css| sheet.parse_more(css));
    sheet.rules.retain(|rule| rule.declarations.iter().any(|declaration| link_in(declaration.value).is_some()));
    let by_id = xml.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Scales { by_id, sheet, weighed: HashMap::new() }.weigh(xml.root_element(), 0)
}

/// The id in `url(#id)`.
fn link_in(value: &str) -> Option<&str> {
    let (_, rest) = value.split_once("url(")?;
    rest.split(')').next()?.trim().trim_matches(['"', '\'']).strip_prefix('#')
}

struct Scales<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    sheet: simplecss::StyleSheet<'a>,
    /// Elements with ids. One weighs nothing while it is being weighed, as usvg drops circular references.
    weighed: HashMap<NodeId, Weight>,
}

impl<'a> Scales<'a> {
    fn weigh(&mut self, element: Node<'a, 'a>, depth: usize) -> Result<Weight> {
        let known = self.weighed.get(&element.id()).copied();
        if depth + known.map_or(0, |weight| weight.depth) >= limits::DEPTH {
            let cause = format!("it nests deeper than the limit of {} elements, counting references", limits::DEPTH);
            return Err(refusal(element, cause));
        }
        if let Some(weight) = known {
            return Ok(weight);
        }
        let has_id = element.has_attribute("id");
        if has_id {
            self.weighed.insert(element.id(), Weight::default());
        }

        let mut weight = own_weight(element);
        for child in element.children().filter(Node::is_element) {
            weight.add(self.weigh(child, depth + 1)?, 1.0);
        }
        if element.has_tag_name("text") && weight.elements > limits::LETTERS as f64 {
            return Err(refusal(element, format!("a text element is over the limit of {} letters", limits::LETTERS)));
        }
        let is_link = element.has_tag_name("a");
        let hrefs = element.attributes().filter(|attribute| attribute.name() == "href" && !is_link);
        for id in hrefs.filter_map(|href| href.value().trim().strip_prefix('#')) {
            if let Some(&target) = self.by_id.get(id) {
                weight.add(self.weigh(target, depth + 1)?, 1.0);
            }
        }

        // Markers and paint are inherited, so they count for everything in the element.
        let Weight { elements, corners, .. } = weight;
        let mut links = self.links(element);
        if matches!(element.tag_name().name(), "marker" | "pattern" | "mask") {
            // A definition inherits from where it stands, and not from what uses it.
            let above = element.ancestors().skip(1).flat_map(|ancestor| self.links(ancestor));
            links.extend(above.filter(|(name, _)| name.starts_with("marker") || matches!(*name, "fill" | "stroke")));
        }
        for (property, target) in links {
            let times = match property {
                "marker" | "marker-mid" => corners,
                "marker-start" | "marker-end" | "fill" | "stroke" => elements,
                _ => 1.0,
            };
            let cost = Weight { corners: 0.0, ..self.weigh(target, depth + 1)? };
            weight.add(if is_shared(target) { Weight { elements: 0.0, bytes: 0.0, ..cost } } else { cost }, times);
        }
        if has_id {
            self.weighed.insert(element.id(), weight);
        }
        Ok(weight)
    }

    /// The properties of an element that refer to others.
    fn links(&self, element: Node<'a, 'a>) -> Vec<(&'a str, Node<'a, 'a>)> {
        let attributes = element.attributes().filter(|attribute| !matches!(attribute.name(), "style" | "d" | "href"));
        let rules = self.sheet.rules.iter().filter(|rule| rule.selector.matches(&Styled(element)));
        let inline = simplecss::DeclarationTokenizer::from(element.attribute("style").unwrap_or_default());
        let declared = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline);
        let properties = attributes.map(|a| (a.name(), a.value())).chain(declared.map(|d| (d.name, d.value)));
        properties.filter_map(|(name, value)| Some((name, *self.by_id.get(link_in(value)?)?))).collect()
    }
}

fn refusal(element: Node<'_, '_>, cause: String) -> LoadError {
    let at = element.document().text_pos_at(element.range().start);
    LoadError::new(cause).at(at.row as usize, at.col as usize)
}

fn own_weight(element: Node<'_, '_>) -> Weight {
    let mut weight = Weight { elements: 1.0, visits: 1.0, corners: 4.0, ..Weight::default() };
    for attribute in element.attributes() {
        let value = attribute.value();
        match attribute.name() {
            "href" => weight.bytes += Weight::of_image(value.len()).bytes,
            "d" | "points" => {
                let numbers = value.as_bytes().split(|byte| !matches!(byte, b'0'..=b'9' | b'.'));
                weight.corners = numbers.filter(|number| !number.is_empty()).count() as f64 / 2.0;
                weight.bytes += value.len() as f64;
            }
            _ => weight.bytes += value.len() as f64 / 8.0,
        }
    }
    if matches!(element.tag_name().name(), "text" | "tspan" | "textPath") {
        let letters = element.children().filter(Node::is_text).filter_map(|text| text.text());
        weight.elements += letters.map(|text| text.trim().chars().count()).sum::<usize>() as f64;
    }
    weight
}

/// Whether usvg keeps one copy of a definition for all its users.
fn is_shared(definition: Node<'_, '_>) -> bool {
    let is = |attribute, units| definition.attribute(attribute) == Some(units);
    match definition.tag_name().name() {
        "linearGradient" | "radialGradient" => true,
        "clipPath" => !is("clipPathUnits", "objectBoundingBox"),
        "mask" => is("maskUnits", "userSpaceOnUse") && !is("maskContentUnits", "objectBoundingBox"),
        "pattern" => is("patternUnits", "userSpaceOnUse") && !is("patternContentUnits", "objectBoundingBox"),
        _ => false,
    }
}

/// An element as CSS selectors see it.
struct Styled<'a>(Node<'a, 'a>);

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Styled)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Styled)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: simplecss::AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: simplecss::PseudoClass<'_>) -> bool {
        class == simplecss::PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
