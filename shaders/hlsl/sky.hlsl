// Airlight's clear sky, sunlight and aerial perspective (after Hillaire 2020), for any sun and any altitude in the air.
// Part of Airlight, under the Apache License 2.0. Shader Model 5; it needs no other file.
//
// `airlight export` writes sky-tables.exr, which holds the scene's air and the strength of its sun. Load it as four
// linear float channels, with no compression, mip levels or premultiplied alpha, and sample it bilinearly.
//
//     Texture2D<float4> tables;
//     SamplerState bilinear;
//     AirlightSky sky = {up, altitude, toSun, 0.0};
//     color = AirlightSkyRadiance(tables, bilinear, sky, direction) + AirlightSunDisc(tables, bilinear, sky, direction);
//
// Each call marches through the air, so draw the sky into a small texture, and not once for each pixel.
#ifndef AIRLIGHT_SKY_HLSL
#define AIRLIGHT_SKY_HLSL

#ifndef AIRLIGHT_SKY_STEPS
#define AIRLIGHT_SKY_STEPS 32
#endif

// Define this as 1 if the picture's top row is at v = 1, as in OpenGL and Unity.
#ifndef AIRLIGHT_SKY_FLIPPED
#define AIRLIGHT_SKY_FLIPPED 0
#endif

struct AirlightSky {
    float3 up;         // A unit vector, in your axes.
    float altitude;  // Of the camera, in metres above the sea.
    float3 toSun;      // A unit vector.
    float padding;
};

// A surface shows as its own colour x transmittance + inscatter.
struct AirlightHaze {
    float3 transmittance;
    float3 inscatter;  // cd/m2
};

// From here on, lengths are km, light has four wavelengths, and mu is a cosine from the vertical.
#define AIRLIGHT_PLANET_RADIUS 6360.0
#define AIRLIGHT_AIR_HEIGHT 100.0

float4 AirlightSkyTexel(Texture2D<float4> tables, SamplerState bilinear, float column, float row) {
    float v = (row + 0.5) / 81.0;
    return tables.SampleLevel(bilinear, float2((column + 0.5) / 256.0, AIRLIGHT_SKY_FLIPPED != 0 ? 1.0 - v : v), 0.0);
}

// 0 to 3: Rayleigh's scattering, the aerosol's extinction and scattering, and ozone's absorption, per 1,000 km. 4: the
// ground's albedo. 5 to 7: red, green and blue from the wavelengths. 8: the sun's kilolux, and the aerosol's g. 9: its radius.
float4 AirlightSkyConstant(Texture2D<float4> tables, SamplerState bilinear, float index) { return AirlightSkyTexel(tables, bilinear, 64.0 + index, 80.0); }

float3 AirlightSkyRgb(Texture2D<float4> tables, SamplerState bilinear, float4 bands) {
    return max(float3(dot(AirlightSkyConstant(tables, bilinear, 5.0), bands), dot(AirlightSkyConstant(tables, bilinear, 6.0), bands),
                    dot(AirlightSkyConstant(tables, bilinear, 7.0), bands)), 0.0);
}

float AirlightHorizonMu(float h) { return -sqrt(h * (2.0 * AIRLIGHT_PLANET_RADIUS + h)) / (AIRLIGHT_PLANET_RADIUS + h); }

// The share of the sun's light that reaches a point. The planet hides its disc gradually.
float4 AirlightSunShare(Texture2D<float4> tables, SamplerState bilinear, float h, float mu) {
    float horizon = AirlightHorizonMu(h);
    float2 unit = sqrt(clamp(float2((mu - horizon) / (1.0 - horizon), h / AIRLIGHT_AIR_HEIGHT), 0.0, 1.0));
    return smoothstep(-0.00465, 0.00465, mu - horizon) * exp(-AirlightSkyTexel(tables, bilinear, 255.0 * unit.x, 63.0 * unit.y));
}

// The tables of scattered light crowd at the horizon, where twilight fades.
float AirlightTwilightColumn(float sunMu) { return 31.5 + 31.5 * sign(sunMu) * sqrt(abs(sunMu)); }

// Adds the air between two distances along a ray, for a sun of unit illuminance. The radius is never worked out, as
// floats are half a metre apart there.
void AirlightMarchAir(Texture2D<float4> tables, SamplerState bilinear, AirlightSky sky, float3 direction, float start, float end, int steps,
                      inout float4 transmittance, inout float4 inscatter) {
    float4 rayleigh = 1e-3 * AirlightSkyConstant(tables, bilinear, 0.0), aerosolExtinction = 1e-3 * AirlightSkyConstant(tables, bilinear, 1.0);
    float4 aerosol = 1e-3 * AirlightSkyConstant(tables, bilinear, 2.0), ozone = 1e-3 * AirlightSkyConstant(tables, bilinear, 3.0);
    float g = AirlightSkyConstant(tables, bilinear, 8.0).w, g2 = g * g, h = max(1e-3 * sky.altitude, 1e-3), radius = AIRLIGHT_PLANET_RADIUS + h;
    float mu = dot(direction, sky.up), sunMu = dot(sky.toSun, sky.up), m = dot(direction, sky.toSun);

    // Rayleigh's phase function, and Cornette and Shanks's with its first two Legendre moments.
    float2 phases = 0.0596831 * (1.0 + m * m) * float2(1.0, 2.0 * (1.0 - g2) / (2.0 + g2) * pow(max(1.0 + g2 - 2.0 * g * m, 1e-5), -1.5));
    float2 moments = float2(0.6 * g * (4.0 + g2), (7.0 + g2 * (80.0 + 18.0 * g2)) / 35.0) / (2.0 + g2);

    // Steps crowd round the ray's lowest point, where the air is densest.
    float lowest = clamp(-radius * mu, start, end), before = sqrt(lowest - start);
    float split = clamp(before / (before + sqrt(end - lowest) + 1e-20), 1e-6, 1.0 - 1e-6), near = start;
    for (int i = 1; i <= steps; ++i) {
        float progress = float(i) / float(steps), away = (progress - split) / (progress < split ? split : 1.0 - split);
        float far = lerp(lowest, progress < split ? start : end, away * away), t = 0.5 * (near + far), stride = max(far - near, 0.0);
        float excess = h * (radius + AIRLIGHT_PLANET_RADIUS) + t * (t + 2.0 * radius * mu);
        float altitude = max(excess / (sqrt(max(AIRLIGHT_PLANET_RADIUS * AIRLIGHT_PLANET_RADIUS + excess, 0.0)) + AIRLIGHT_PLANET_RADIUS), 0.0);
        float2 mus = clamp((radius * float2(mu, sunMu) + t * float2(1.0, m)) / (AIRLIGHT_PLANET_RADIUS + altitude), -1.0, 1.0);
        float4 molecules = rayleigh * exp(-altitude / 8.0);
        float haze = exp(-altitude / 1.2);
        float4 depth = stride * (molecules + aerosolExtinction * haze + ozone * max(1.0 - abs(altitude - 25.0) / 15.0, 0.0));
        float4 source = (molecules * phases.x + aerosol * haze * phases.y) * AirlightSunShare(tables, bilinear, altitude, mus.y);

        // Light that has scattered before: its mean's logarithm, and over that mean its harmonics.
        float column = AirlightTwilightColumn(mus.y), row = 64.0 + 15.0 * sqrt(min(altitude / AIRLIGHT_AIR_HEIGHT, 1.0));
        float along = clamp((m - mus.x * mus.y) / sqrt(max(1.0 - mus.y * mus.y, 1e-6)), -1.0, 1.0);
        float4 first = mus.x * AirlightSkyTexel(tables, bilinear, 64.0 + column, row) + along * AirlightSkyTexel(tables, bilinear, 128.0 + column, row);
        float second = dot(float3(3.0 * mus.x * mus.x - 1.0, mus.x * along, 2.0 * along * along + mus.x * mus.x - 1.0),
                           AirlightSkyTexel(tables, bilinear, 192.0 + column, row).xyz);
        source += (molecules * (1.0 + 0.1 * second) + aerosol * haze * max(1.0 + moments.x * first + moments.y * second, 0.0)) *
                  exp(AirlightSkyTexel(tables, bilinear, column, row));

        // (1 - e^-x) / x, by its series where the subtraction would leave only rounding.
        float4 meanDecay = lerp(1.0 - depth * (0.5 - depth / 6.0), (1.0 - exp(-depth)) / max(depth, 0.03), step(0.03, depth));
        inscatter += transmittance * source * stride * meanDecay;
        transmittance *= exp(-depth);
        near = far;
    }
}

// The sun's lux on a surface at the camera that faces it.
float3 AirlightSunlight(Texture2D<float4> tables, SamplerState bilinear, AirlightSky sky) {
    float4 share = AirlightSunShare(tables, bilinear, max(1e-3 * sky.altitude, 1e-3), dot(sky.toSun, sky.up));
    return 1e3 * AirlightSkyConstant(tables, bilinear, 8.0).rgb * AirlightSkyRgb(tables, bilinear, share);
}

// The cd/m2 along a unit vector: the sky, or under the horizon the planet. It leaves out the sun's disc.
float3 AirlightSkyRadiance(Texture2D<float4> tables, SamplerState bilinear, AirlightSky sky, float3 direction) {
    float h = max(1e-3 * sky.altitude, 1e-3), radius = AIRLIGHT_PLANET_RADIUS + h, mu = dot(direction, sky.up), b = radius * mu;
    bool meetsPlanet = mu < AirlightHorizonMu(h);
    float overPlanet = h * (radius + AIRLIGHT_PLANET_RADIUS);
    float toTop = sqrt(max(b * b + (AIRLIGHT_AIR_HEIGHT - h) * (radius + AIRLIGHT_PLANET_RADIUS + AIRLIGHT_AIR_HEIGHT), 0.0));
    float start = h > AIRLIGHT_AIR_HEIGHT ? max(-b - toTop, 0.0) : 0.0;
    float end = max(meetsPlanet ? overPlanet / (sqrt(max(b * b - overPlanet, 0.0)) - b) : toTop - b, start);
    float4 transmittance = float4(1.0, 1.0, 1.0, 1.0), light = float4(0.0, 0.0, 0.0, 0.0);
    AirlightMarchAir(tables, bilinear, sky, direction, start, end, AIRLIGHT_SKY_STEPS, transmittance, light);
    if (meetsPlanet) {
        float sunMu = clamp((radius * dot(sky.toSun, sky.up) + end * dot(direction, sky.toSun)) / AIRLIGHT_PLANET_RADIUS, -1.0, 1.0);
        float4 irradiance = max(sunMu, 0.0) * AirlightSunShare(tables, bilinear, 0.0, sunMu) + exp(AirlightSkyTexel(tables, bilinear, AirlightTwilightColumn(sunMu), 80.0));
        light += transmittance * AirlightSkyConstant(tables, bilinear, 4.0) * irradiance / 3.14159265;
    }
    return 1e3 * AirlightSkyConstant(tables, bilinear, 8.0).rgb * AirlightSkyRgb(tables, bilinear, light);
}

// The cd/m2 of the sun's disc along a unit vector, to add to the sky's. It is too bright for half floats.
float3 AirlightSunDisc(Texture2D<float4> tables, SamplerState bilinear, AirlightSky sky, float3 direction) {
    float radius = AirlightSkyConstant(tables, bilinear, 9.0).x;
    return AirlightSunlight(tables, bilinear, sky) * (step(distance(direction, sky.toSun), radius) / (3.14159265 * radius * radius));
}

// What the air does to a surface that lies so many metres along a unit vector.
AirlightHaze AirlightAerialPerspective(Texture2D<float4> tables, SamplerState bilinear, AirlightSky sky, float3 direction, float metres) {
    float4 transmittance = float4(1.0, 1.0, 1.0, 1.0), light = float4(0.0, 0.0, 0.0, 0.0);
    AirlightMarchAir(tables, bilinear, sky, direction, 0.0, 1e-3 * metres, AIRLIGHT_SKY_STEPS / 4, transmittance, light);
    AirlightHaze haze;
    haze.transmittance = min(AirlightSkyRgb(tables, bilinear, transmittance), 1.0);
    haze.inscatter = 1e3 * AirlightSkyConstant(tables, bilinear, 8.0).rgb * AirlightSkyRgb(tables, bilinear, light);
    return haze;
}

#endif
