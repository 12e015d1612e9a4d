// Adds feet to a game that keeps its own AnimationMixer and Rapier controller.
import RAPIER from '@dimforge/rapier3d-compat';
import { createWorld, drive, loadCharacter, spawn, update } from 'surefoot';
import { groundFromRapier } from 'surefoot/rapier';
import { linkModel } from 'surefoot/three';
import { Timer } from 'three';
import { body, gltf, hero, mixer, physics, player, render, step } from './game.ts';

const ground = groundFromRapier(RAPIER, physics, { filter: (collider) => collider !== body });
const world = await createWorld({ capacity: 1, ground });
const entity = spawn(world, await loadCharacter(gltf));
linkModel(world, entity, hero, { mixer });

const timer = new Timer();
requestAnimationFrame(function frame() {
  const dt = Math.min(timer.update().getDelta(), 0.05);
  step(dt);
  const { position, heading, grounded } = player;
  drive(world, entity, { position: position.toArray(), heading, grounded });
  update(world, dt);
  render();
  requestAnimationFrame(frame);
});
