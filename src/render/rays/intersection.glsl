// The payload of a ray.
struct Intersection {
    float distance;  // negative for none
    int instance, cluster, triangle;
    vec2 place;  // the weights of the second and third corners
};

#define CURRENT_INTERSECTION(place) Intersection(gl_HitTEXT, gl_InstanceCustomIndexEXT, gl_GeometryIndexEXT, gl_PrimitiveID, place)
