import { Document, NodeIO, type Accessor, type GLTF, type Node } from '@gltf-transform/core';
import type { Primitive, Skin, TypedArray, vec3, vec4 } from '@gltf-transform/core';
import type { Character } from '../../index.ts';
import { isFlipped, materialWriter } from './materials.ts';
import { restOf, tracksOf } from './tracks.ts';
import { MATRIX_STRIDE, type Recording } from './walk.ts';

type Mesh = Character['meshes'][number];

const WEIGHTS_PER_VERTEX = 4;

/** The character at rest, with the recording as its one animation. */
export async function encodeGlb(character: Character, recording: Recording): Promise<Uint8Array> {
  const document = new Document();
  document.createBuffer();
  const scene = document.createScene(character.name);
  document.getRoot().setDefaultScene(scene);

  const { names, parents } = character.rig;
  const joints = names.map((name, joint) =>
    document
      .createNode(name)
      .setTranslation(restOf(character, joint, 'translation') as vec3)
      .setRotation(restOf(character, joint, 'rotation') as vec4)
      .setScale(restOf(character, joint, 'scale') as vec3),
  );
  parents.forEach((parent, joint) => (joints[parent] ?? scene).addChild(joints[joint]));

  const materialOf = materialWriter(document);
  const skinOf = skinWriter(document, character, joints);
  for (const mesh of character.meshes) {
    const primitive = primitiveOf(document, character, mesh).setMaterial(materialOf(mesh.material));
    const shape = document.createMesh(mesh.name).addPrimitive(primitive);
    scene.addChild(document.createNode(mesh.name).setMesh(shape).setSkin(skinOf(mesh)));
  }

  const animation = document.createAnimation('walk');
  const times = Float32Array.from(recording.frames, (_, frame) => frame / recording.fps);
  const input = accessorOf(document, 'SCALAR', times);
  joints.forEach((node, joint) => {
    for (const { part, values } of tracksOf(character, joint, recording)) {
      const output = accessorOf(document, part === 'rotation' ? 'VEC4' : 'VEC3', values);
      const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
      const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(part);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  });
  return new NodeIO().writeBinary(document);
}

function accessorOf(document: Document, type: GLTF.AccessorType, array: TypedArray): Accessor {
  const [buffer] = document.getRoot().listBuffers();
  return document.createAccessor('', buffer).setType(type).setArray(array);
}

/** Meshes share a skin, unless they bind some joint differently. */
function skinWriter(document: Document, { rig }: Character, joints: Node[]): (mesh: Mesh) => Skin {
  const skins = new Map<string, Skin>();
  return ({ slots, weights }) => {
    const extra = [...new Set(slots.filter((slot, i) => slot >= joints.length && weights[i] > 0))];
    const key = extra.sort((a, b) => a - b).join();
    const known = skins.get(key);
    if (known) return known;

    const binds = rig.inverseBinds.slice(0, joints.length * MATRIX_STRIDE);
    for (const slot of extra) {
      const bind = rig.inverseBinds.subarray(slot * MATRIX_STRIDE, (slot + 1) * MATRIX_STRIDE);
      binds.set(bind, rig.slotJoints[slot] * MATRIX_STRIDE);
    }
    // Rounding may have touched the last row, which glTF wants exact.
    for (let at = 0; at < binds.length; at += MATRIX_STRIDE) {
      for (let column = 0; column < 4; column++) binds[at + 4 * column + 3] = column === 3 ? 1 : 0;
    }
    const skin = document.createSkin().setInverseBindMatrices(accessorOf(document, 'MAT4', binds));
    for (const joint of joints) skin.addJoint(joint);
    skins.set(key, skin);
    return skin;
  };
}

function primitiveOf(document: Document, character: Character, mesh: Mesh): Primitive {
  const primitive = document.createPrimitive();
  const set = (name: string, type: GLTF.AccessorType, array?: TypedArray): unknown =>
    array && primitive.setAttribute(name, accessorOf(document, type, array));
  const { joints, weights } = influencesOf(character, mesh);
  const flipped = isFlipped(mesh.material);
  set('POSITION', 'VEC3', mesh.positions.slice());
  set('NORMAL', 'VEC3', unitNormals(mesh.normals));
  set(
    'TEXCOORD_0',
    'VEC2',
    mesh.uvs?.map((value, i) => (flipped && i % 2 ? 1 - value : value)),
  );
  set(
    'COLOR_0',
    'VEC3',
    mesh.colors?.map((value) => Math.min(Math.max(value, 0), 1)),
  );
  set('JOINTS_0', 'VEC4', joints);
  set('WEIGHTS_0', 'VEC4', weights);
  return primitive.setIndices(accessorOf(document, 'SCALAR', mesh.indices.slice()));
}

/** glTF wants each joint once in a vertex, and joint 0 where there is no weight. */
function influencesOf({ rig }: Character, mesh: Mesh): { joints: TypedArray; weights: TypedArray } {
  const joints = new Uint16Array(mesh.slots.length);
  const weights = new Float32Array(mesh.slots.length);
  mesh.weights.forEach((weight, i) => {
    if (weight === 0) return;
    const joint = rig.slotJoints[mesh.slots[i]];
    let place = i - (i % WEIGHTS_PER_VERTEX);
    while (weights[place] > 0 && joints[place] !== joint) place++;
    joints[place] = joint;
    weights[place] += weight;
  });
  return { joints, weights };
}

function unitNormals(normals: Float32Array): TypedArray {
  return normals.map((value, i) => {
    const at = i - (i % 3);
    const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]);
    return length > 0 ? value / length : Number(i % 3 === 1);
  });
}
