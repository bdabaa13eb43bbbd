alias Vertex = dg_Vertex;

alias Surface = dg_Surface;

alias Light = dg_Light;

fn vertex(v: dg_Vertex) -> dg_Vertex {
    return v;
}

fn surface(s: dg_Surface) -> dg_Surface {
    return s;
}

fn light(s: dg_Surface, l: dg_Light) -> vec3f {
    return l.color * l.falloff * l.shadow * max(dot(s.normal, l.direction), 0.0);
}
