import type { CharacterType } from '../components/character-type.ts';
import type { Handle } from '../components/handle.ts';
import type { Layer } from '../components/playing.ts';
import { uploadLayerParts } from '../offline/character/upload-character.ts';
import { warnOfUnknownOptions, type OptionNames } from '../options.ts';
import { LAYOUT } from '../wasm/generated.ts';
import type { Fields } from '../wasm/heap.ts';
import { checkNotNegative } from '../world/checks.ts';
import { handleOf, stateOf, type World } from '../world/state.ts';
import { addLayer, fadeLayer, fadeOutLayer } from '../world/upkeep/layers.ts';
import {
  FADE,
  CLIP_OPTIONS,
  clipNamed,
  loops,
  repeats,
  setEnding,
} from '../world/upkeep/playback.ts';
import type { ClipOptions } from '../world/upkeep/playback.ts';
import { checkPlay } from './play.ts';

/** Settings for `playLayer`. */
export interface LayerOptions extends ClipOptions {
  /** The bones that it moves, each with all that hang from it. The default is the upper body. */
  readonly mask?: string | readonly string[];
  /** Adds the clip's change from its first frame to the pose, instead of replacing that. */
  readonly additive?: boolean;
  /** From 0 to 1, the default. */
  readonly weight?: number;
}

const LAYER_OPTIONS: OptionNames<LayerOptions> = {
  ...CLIP_OPTIONS,
  mask: true,
  additive: true,
  weight: true,
};

/**
 * Plays a clip over part of the body, on top of the layers before it, while the character goes on
 * walking. Asking again for the same clip changes its settings, as with `play`.
 */
export function playLayer(
  world: World,
  entity: number,
  name: string,
  options: LayerOptions = {},
): void {
  warnOfUnknownOptions('playLayer', options, LAYER_OPTIONS);
  const state = stateOf(world);
  const handle = handleOf(state, entity);
  const { speed = 1, fade = FADE, weight = 1, additive = false } = options;
  const clip = checkPlay(handle.type.character, name, options);
  if (!(weight >= 0 && weight <= 1)) {
    throw new RangeError(`weight must be a number from 0 to 1, but is ${weight}.`);
  }
  const parts = partsFor(handle.type, clip, options.mask);
  if (handle.death) return;
  state.kernel.catchUpCharacter(handle.slot);
  let layer = layerOf(handle, clip);
  if (!layer || !repeats(layer, clip, options)) {
    if (layer) fadeOutLayer(state, handle, layer, fade);
    layer = addLayer(state, handle, clip, options);
  }
  setEnding(layer, options);
  const settings = { ...parts, speed, loops: loops(options), isAdditive: additive };
  state.heap.write(LAYOUT.Layer, layer.address, settings);
  if (options.once && layer.hasFinished) fadeOutLayer(state, handle, layer, fade);
  else fadeLayer(state, handle, layer, weight, fade);
}

/** Fades a layer out, over `fade` seconds (0.2 by default). It raises no more events. */
export function stopLayer(
  world: World,
  entity: number,
  name: string,
  options: Pick<ClipOptions, 'fade'> = {},
): void {
  warnOfUnknownOptions('stopLayer', options, { fade: true });
  const state = stateOf(world);
  const handle = handleOf(state, entity);
  const { fade = FADE } = options;
  checkNotNegative('fade', fade);
  const layer = layerOf(handle, clipNamed(handle.type.character, name));
  if (layer) fadeOutLayer(state, handle, layer, fade);
}

function layerOf(handle: Handle, clip: number): Layer | undefined {
  return handle.layers?.find((layer) => layer.clip === clip && !layer.isLeaving);
}

function partsFor(
  type: CharacterType,
  clip: number,
  mask: LayerOptions['mask'],
): Fields<typeof LAYOUT.Layer> {
  const bones = typeof mask === 'string' ? [mask] : mask;
  const key = JSON.stringify([clip, bones]);
  const parts = type.layerParts.get(key) ?? {
    ...uploadLayerParts(type, clip, bones),
    clipIndex: clip,
    partsIndex: type.layerParts.size,
  };
  type.layerParts.set(key, parts);
  return parts;
}
