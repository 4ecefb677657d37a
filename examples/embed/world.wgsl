// A round field of columns that ripples. All of its geometry comes from the vertex and instance indices.

struct View {
    yaw: f32,
    pitch: f32,
    time: f32,
    swell: f32,
    hue: f32,
    aspect: f32,
}

@group(0) @binding(0) var<uniform> view: View;

// Whether the target encodes sRGB itself, and so takes linear light.
override IS_LINEAR: bool;

const SIDE = 21u;
const NIGHT = vec3f(0.045, 0.055, 0.11);

struct Point {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

fn tint(hue: f32) -> vec3f {
    return 0.6 + 0.4 * cos(6.2832 * (hue - vec3f(0.0, 1.0, 2.0) / 3.0));
}

// From the field's space to the camera's, which looks along -z.
fn turned(p: vec3f) -> vec3f {
    let q = vec3f(p.x * cos(view.yaw) + p.z * sin(view.yaw), p.y, p.z * cos(view.yaw) - p.x * sin(view.yaw));
    return vec3f(q.x, q.y * cos(view.pitch) - q.z * sin(view.pitch), q.y * sin(view.pitch) + q.z * cos(view.pitch));
}

@vertex
fn sky(@builtin(vertex_index) index: u32) -> Point {
    let at = vec2f(select(-1.0, 3.0, index == 1u), select(-1.0, 3.0, index == 2u));
    return Point(vec4f(at, 1.0, 1.0), NIGHT + tint(view.hue) * 0.09 * (1.0 + at.y));
}

@vertex
fn column(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Point {
    let cell = vec2f(vec2u(instance % SIDE, instance / SIDE)) - f32(SIDE / 2u);
    let reach = length(cell) / f32(SIDE / 2u);
    if reach > 1.05 {
        return Point(vec4f(0.0, 0.0, 2.0, 1.0), NIGHT);
    }
    let corners = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1));
    let axis = index / 12u;
    let side = select(-1.0, 1.0, index % 12u < 6u);
    var normal = vec3f();
    normal[axis] = side;
    var corner = normal;
    corner[(axis + 1u) % 3u] = corners[index % 6u].x * side;
    corner[(axis + 2u) % 3u] = corners[index % 6u].y;

    let wave = (0.5 + 0.5 * cos(reach * 8.0 - view.time * 1.5)) * (1.1 - 0.6 * reach);
    let up = 0.5 + 0.5 * corner.y;
    let height = 0.4 + 7.0 * view.swell * wave;
    let eye = turned(vec3f(cell.x + 0.43 * corner.x, up * height - 0.5, cell.y + 0.43 * corner.z)) - vec3f(0, 0, 36);
    let light = 0.55 + 0.45 * dot(turned(normal), normalize(vec3f(-0.45, 0.8, 0.4)));
    let color = mix(NIGHT, tint(view.hue + 0.1 - 0.25 * wave) * light, (0.2 + 0.8 * up) * (0.6 + 0.5 * wave));
    return Point(vec4f(3.2 * eye.x / view.aspect, 3.2 * eye.y, -eye.z - 1.0, -eye.z), color);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    return vec4f(select(point.color, pow(point.color, vec3f(2.2)), IS_LINEAR), 1.0);
}
