//! What an app says of any node, over what its type says.

use accesskit::Role;

use crate::{NodeId, NodeMut, NodeRef};

type Edit = dyn Fn(&mut accesskit::Node);

#[derive(Default)]
pub(crate) struct Overrides {
    role: Option<Role>,
    label: Option<Box<str>>,
    description: Option<Box<str>>,
    labelled_by: Option<NodeId>,
    edit: Option<Box<Edit>>,
    hidden: bool,
}

impl Overrides {
    pub(super) fn apply(&self, node: &mut accesskit::Node) {
        if let Some(role) = self.role {
            // Static text keeps its words in its value, and every other role in its label.
            if let Some(text) = node.value().filter(|_| node.role() == Role::Label && role != Role::Label) {
                node.set_label(text.to_owned());
                node.clear_value();
            }
            node.set_role(role);
        }
        if let Some(label) = self.labelled_by {
            node.clear_label();
            node.set_labelled_by([label.access_id()]);
        }
        match &self.label {
            Some(label) if node.role() == Role::Label => node.set_value(&**label),
            Some(label) => node.set_label(&**label),
            None => {}
        }
        if let Some(description) = &self.description {
            node.set_description(&**description);
        }
        if let Some(edit) = &self.edit {
            edit(node);
        }
    }
}

fn unless_empty(text: &str) -> Option<Box<str>> {
    (!text.is_empty()).then(|| text.into())
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// What a screen reader calls it, in place of what its type says. An empty label undoes that.
    #[doc(alias("aria-label", "accessibilityLabel", "alt"))]
    pub fn set_accessible_label(&mut self, label: impl AsRef<str>) -> &mut Self {
        self.overrides().label = unless_empty(label.as_ref());
        self
    }

    /// A longer hint, which a screen reader says after the label. An empty one is none.
    pub fn set_accessible_description(&mut self, description: impl AsRef<str>) -> &mut Self {
        self.overrides().description = unless_empty(description.as_ref());
        self
    }

    /// What kind of thing a screen reader says it is, in place of what its type says.
    pub fn set_accessible_role(&mut self, role: impl Into<Option<Role>>) -> &mut Self {
        self.overrides().role = role.into();
        self
    }

    /// Takes its label from another node, such as the caption beside a field, for as long as that one is shown.
    #[doc(alias = "aria-labelledby")]
    pub fn set_labelled_by(&mut self, label: impl Into<NodeId>) -> &mut Self {
        self.overrides().labelled_by = Some(label.into());
        self
    }

    /// Keeps it and its descendants from screen readers, though they still show.
    #[doc(alias = "aria-hidden")]
    pub fn set_accessible_hidden(&mut self, hidden: bool) -> &mut Self {
        self.overrides().hidden = hidden;
        self
    }

    /// Sets any other AccessKit property: `edit` has the last word each time the node is described. It replaces the
    /// one given before.
    pub fn set_accessible_with(&mut self, edit: impl Fn(&mut accesskit::Node) + 'static) -> &mut Self {
        self.overrides().edit = Some(Box::new(edit));
        self
    }

    fn overrides(&mut self) -> &mut Overrides {
        self.scene.redescribe(self.key);
        self.slot_mut().extras_mut().accessible.get_or_insert_default()
    }
}

impl<'a, T: ?Sized> NodeRef<'a, T> {
    /// The label that [`NodeMut::set_accessible_label`] gave it.
    pub fn accessible_label(&self) -> Option<&'a str> {
        self.overrides()?.label.as_deref()
    }

    /// Whether [`NodeMut::set_accessible_hidden`] hid it. An ancestor may still hide it.
    pub fn is_accessible_hidden(&self) -> bool {
        self.overrides().is_some_and(|overrides| overrides.hidden)
    }

    /// The hint that [`NodeMut::set_accessible_description`] gave it.
    pub fn accessible_description(&self) -> Option<&'a str> {
        self.overrides()?.description.as_deref()
    }

    /// The role that [`NodeMut::set_accessible_role`] gave it.
    pub fn accessible_role(&self) -> Option<Role> {
        self.overrides()?.role
    }

    /// The node that [`NodeMut::set_labelled_by`] gave it.
    pub fn labelled_by(&self) -> Option<NodeId> {
        self.overrides()?.labelled_by
    }

    /// Whether [`NodeMut::set_accessible_with`] gave it a function.
    pub fn has_accessible_edit(&self) -> bool {
        self.overrides().is_some_and(|overrides| overrides.edit.is_some())
    }

    fn overrides(&self) -> Option<&'a Overrides> {
        self.slot().extras.as_ref()?.accessible.as_deref()
    }
}
