// Crowd skinning for WebGPURenderer. Loaded on demand, as it brings in three's node system.
import type { Material } from 'three';
import {
  attribute,
  diffuseColor,
  Fn,
  instanceIndex,
  int,
  ivec2,
  normalLocal,
  positionLocal,
  texture,
  uniform,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import type { Node, NodeBuilder, NodeMaterial } from 'three/webgpu';
import { linkMaterial } from './linked-material.ts';
import {
  BONE_TEXELS,
  PLACEMENT_TEXELS,
  ROW_SHIFT,
  ROW_TEXELS,
  type PaletteTexture,
} from './palette-texture.ts';
import type { Pass } from './webgl-skinning.ts';

type Fetch = (index: Node<'int'>) => Node<'vec4'>;

export interface NodeSkinning {
  skin(source: Material): Material;
  /** Call after packing, since the texture may have been replaced by a larger one. */
  refresh(): void;
}

function recordOf(fetch: Fetch, pass: Pass): Node<'int'> {
  const header = fetch(int(attribute('crowdLevel', 'float'))).toVar();
  const first = pass === 'main' ? header.x : header.y;
  return int(first).add(int(instanceIndex).mul(int(header.z)));
}

/** Moves `position`, and turns the normal with it. */
function skinned(fetch: Fetch, pass: Pass, position: Node<'vec3'>): Node<'vec3'> {
  return Fn(() => {
    const record = recordOf(fetch, pass).toVar();
    const slots = attribute('crowdSlots', 'vec4');
    const weights = attribute('crowdWeights', 'vec4');
    const [left, up, ahead] = [0, 1, 2].map((row) =>
      (['x', 'y', 'z', 'w'] as const)
        .map((lane) => {
          const bone = record.add(int(slots[lane]).mul(BONE_TEXELS));
          return fetch(bone.add(PLACEMENT_TEXELS + row)).mul(weights[lane]);
        })
        .reduce((sum, term) => sum.add(term))
        .toVar(),
    );
    const place = fetch(record).toVar();
    const cos = place.w;
    const sin = fetch(record.add(1)).w.toVar();
    const transform = (vector: Node<'vec4'>): Node<'vec3'> =>
      vec3(
        left.mul(cos).add(ahead.mul(sin)).dot(vector),
        up.mul(vec2(cos, sin).length()).dot(vector),
        ahead.mul(cos).sub(left.mul(sin)).dot(vector),
      );
    const point = vec4(position, 1).toVar();
    normalLocal.assign(transform(vec4(normalLocal, 0)).normalize());
    return transform(point).add(place.xyz);
  })();
}

export function createNodeSkinning(palettes: PaletteTexture): NodeSkinning {
  const pages = texture(palettes.value);
  const rows = uniform(palettes.value.image.height, 'int');
  const fetch: Fetch = (index) => {
    const row = index.shiftRight(int(ROW_SHIFT));
    return pages.load(ivec2(index.bitAnd(int(ROW_TEXELS - 1)), row.mod(rows))).depth(row.div(rows));
  };
  const tint = varying(fetch(recordOf(fetch, 'main').add(1)).rgb);

  return {
    skin(source) {
      // The renderer turns a plain material into a node material with the same properties.
      const own = source as Partial<NodeMaterial>;
      const position = (own.positionNode ?? positionLocal) as Node<'vec3'>;
      const casting = (own.castShadowPositionNode ?? position) as Node<'vec3'>;
      const positionNode = skinned(fetch, 'main', position);
      return linkMaterial(source, {
        positionNode,
        castShadowPositionNode: skinned(fetch, 'shadow', casting),
        customProgramCacheKey: () => `crowd-${positionNode.id}-${source.customProgramCacheKey()}`,
        setupDiffuseColor(this: NodeMaterial, builder: NodeBuilder): void {
          (Object.getPrototypeOf(this) as NodeMaterial).setupDiffuseColor.call(this, builder);
          diffuseColor.rgb.mulAssign(tint);
        },
      });
    },
    refresh() {
      pages.value = palettes.value;
      rows.value = palettes.value.image.height;
    },
  };
}
