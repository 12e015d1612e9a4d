// The comparison: an AnimationMixer, a CCDIKSolver and SkinnedMeshes for every character.
import {
  AnimationMixer,
  Bone,
  Skeleton,
  SkinnedMesh,
  Vector3,
  type Color,
  type Material,
} from 'three';
import { CCDIKSolver } from 'three/addons/animation/CCDIKSolver.js';
import type { Grounds } from '../play/arena.ts';
import { dressCrowd, type Member } from '../play/populate.ts';
import { DOWN } from '../play/terrain.ts';
import { stockClip, stockGeometries, stockModel, type StockModel } from './stock-model.ts';

/** Each walks round its place, since three.js has no steering. */
const CIRCLE_RADIUS = 2;
const IDLE_WEIGHT = 0.1;
const ITERATIONS = 4;
const RAY_LIFT = 1;

const ankleAt = new Vector3();

/** Gives the function that moves one character on by a tick. */
function createWalker(
  { scene, terrain }: Grounds,
  member: Member,
  model: StockModel,
  mixer: AnimationMixer,
): (dt: number) => void {
  const { rig, locomotion } = scene.content.character;
  const { root, bones } = model;
  const speed = locomotion.gaits.find(({ clip }) => clip === locomotion.walk)?.speed ?? 1;
  const targets = rig.legs.map(() => new Bone());
  const chains = rig.legs.map(({ ankle, hip }, side) => {
    const links = [];
    for (let joint = ankle; joint !== hip; joint = rig.parents[joint])
      links.push({ index: rig.parents[joint] });
    return { target: bones.length + side, effector: ankle, links, iteration: ITERATIONS };
  });
  const holder = new SkinnedMesh();
  holder.skeleton = new Skeleton([...bones, ...targets]);
  const solver = new CCDIKSolver(holder, chains);
  const floorUnder = ({ x, z }: Vector3): number => {
    const hit = terrain.cast({ x, y: root.position.y + RAY_LIFT, z }, DOWN, 2 * RAY_LIFT);
    return root.position.y + (hit ? RAY_LIFT - hit.timeOfImpact : 0);
  };

  root.position.fromArray(member.position);
  root.rotation.y = member.heading;
  root.scale.setScalar(member.scale);
  // It is brought up to date for the solver, and the renderer need not repeat that.
  const updateMatrices = root.updateMatrixWorld.bind(root);
  root.updateMatrixWorld = () => {};
  return (dt) => {
    root.rotation.y += (speed * dt) / CIRCLE_RADIUS;
    root.translateZ(speed * dt).position.y = floorUnder(root.position);
    mixer.update(dt);
    updateMatrices(true);
    rig.legs.forEach(({ ankle }, side) => {
      ankleAt.setFromMatrixPosition(bones[ankle].matrixWorld);
      ankleAt.y += floorUnder(ankleAt) - root.position.y;
      targets[side].matrixWorld.setPosition(ankleAt);
    });
    solver.update();
  };
}

export function populateWithStock(grounds: Grounds, places: readonly Vector3[]): void {
  const { scene } = grounds;
  const { character } = scene.content;
  const { idle, walk } = character.locomotion;
  const geometries = stockGeometries(character);
  const blend = [
    { index: walk, weight: 1 - IDLE_WEIGHT },
    { index: idle, weight: IDLE_WEIGHT },
  ].flatMap(({ index, weight }) =>
    index < 0 ? [] : [{ clip: stockClip(character, index), weight }],
  );
  const outfits = new Map<Color, Material[]>();
  const tinted = (tint: Color): Material[] =>
    character.meshes.map((mesh) => {
      const material: Material & { color?: Color } = (mesh.material as Material).clone();
      material.color?.multiply(tint);
      return material;
    });

  const drawn = new Set<StockModel>();
  for (const member of dressCrowd(character, places)) {
    if (!outfits.has(member.tint)) outfits.set(member.tint, tinted(member.tint));
    const model = stockModel(character, geometries, outfits.get(member.tint)!);
    const mixer = new AnimationMixer(model.root);
    for (const { clip, weight } of blend) {
      mixer.clipAction(clip).setEffectiveWeight(weight).play().time = member.phase * clip.duration;
    }
    model.meshes[0].onAfterRender = () => void drawn.add(model);
    scene.root.add(model.root);
    scene.beforeTick.push(createWalker(grounds, member, model, mixer));
    scene.onEnd(() => model.meshes[0].skeleton.dispose());
  }
  scene.beforeDraw.push(() => drawn.clear());
  scene.onEnd(() =>
    [...geometries, ...[...outfits.values()].flat()].forEach((held) => held.dispose()),
  );
  const solved = character.rig.legs.length > 0 ? places.length : 0;
  scene.counts = () => ({ simulated: places.length, drawn: drawn.size, solved });
}
