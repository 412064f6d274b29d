// The view of bench/skies.toml in three-clouds. The page's query is its quality preset, or "none" for the air alone.
import { AerialPerspectiveEffect, PrecomputedTexturesLoader } from '@takram/three-atmosphere';
import { CloudsEffect } from '@takram/three-clouds';
import { EffectComposer, EffectPass, RenderPass, ToneMappingEffect, ToneMappingMode } from 'postprocessing';
import * as THREE from 'three';

const W = 1280, H = 720, assets = 'node_modules/@takram', preset = location.search.slice(1);
const renderer = new THREE.WebGLRenderer({ antialias: false, preserveDrawingBuffer: true });
renderer.setSize(W, H);
renderer.toneMappingExposure = 6;
document.body.append(renderer.domElement);

// On the equator, in the Earth's own axes: x is up, y east and z north.
const camera = new THREE.PerspectiveCamera(50, W / H, 1, 4e5);
camera.position.set(6378137 + 2, 0, 0);
camera.up.set(1, 0, 0);

const tiled = texture => Object.assign(texture, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping,
  wrapR: THREE.RepeatWrapping, magFilter: THREE.LinearFilter, needsUpdate: true });
const volume = (bytes, ...size) => Object.assign(tiled(new THREE.Data3DTexture(bytes, ...size)),
  { format: THREE.RedFormat, minFilter: THREE.LinearFilter });
const bytesOf = async name => new Uint8Array(await (await fetch(`${assets}/three-clouds/assets/${name}`)).arrayBuffer());
const picture = async name => tiled(await new THREE.TextureLoader().loadAsync(`${assets}/three-clouds/assets/${name}`));

const tables = await new PrecomputedTexturesLoader().setType(renderer).loadAsync(`${assets}/three-atmosphere/assets`);
// Its blue noise is not in the package. White noise costs the same.
const stbnTexture = volume(Uint8Array.from({ length: 128 * 128 * 64 }, () => 256 * Math.random()), 128, 128, 64);
const air = Object.assign(new AerialPerspectiveEffect(camera), tables, { sky: true, stbnTexture });
const effects = [air];
if (preset !== 'none') {
  const clouds = Object.assign(new CloudsEffect(camera), tables, {
    qualityPreset: preset, coverage: 0.4, stbnTexture,
    localWeatherTexture: await picture('local_weather.png'), turbulenceTexture: await picture('turbulence.png'),
    shapeTexture: volume(await bytesOf('shape.bin'), 128, 128, 128),
    shapeDetailTexture: volume(await bytesOf('shape_detail.bin'), 32, 32, 32),
  });
  clouds.events.addEventListener('change', () => Object.assign(air, { overlay: clouds.atmosphereOverlay,
    shadow: clouds.atmosphereShadow, shadowLength: clouds.atmosphereShadowLength }));
  effects.unshift(clouds);
}
const composer = new EffectComposer(renderer, { frameBufferType: THREE.HalfFloatType });
composer.addPass(new RenderPass(new THREE.Scene(), camera));
composer.addPass(new EffectPass(camera, ...effects));
composer.addPass(new EffectPass(camera, new ToneMappingEffect({ mode: ToneMappingMode.AGX })));

const gl = renderer.getContext(), pixels = new Uint8Array(W * H * 4);
window.frame = azimuth => {
  const start = performance.now(), turn = THREE.MathUtils.degToRad(azimuth);
  camera.lookAt(camera.position.x + 32, azimuth - 108, 100);
  for (const effect of effects) effect.sunDirection.set(1, Math.sin(turn), Math.cos(turn)).normalize();
  composer.render();
  gl.readPixels(0, 0, W, H, gl.RGBA, gl.UNSIGNED_BYTE, pixels);  // waits for the frame
  return performance.now() - start;
};
// Its shaders settle over the first frames.
for (let i = 0; i < 2; i++) window.frame(108);
window.info = () => ({ three: THREE.REVISION });
