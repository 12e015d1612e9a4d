import { enableRoutes, moveTo } from 'surefoot';
import type { Play } from './play.ts';
import { findPlaces, populate } from './populate.ts';

const FOLLOWERS = 40;

/** Calls a group to wherever the player stands. Routes are loaded when it is first asked for. */
export function addFollowers(play: Play): void {
  const { scene, world, player } = play;
  let group: Promise<number[]> | undefined;
  const gather = async (): Promise<void> => {
    group ??= enableRoutes(world).then(() =>
      scene.signal.aborted ? [] : populate(play, findPlaces(play, FOLLOWERS)),
    );
    for (const entity of await group) moveTo(world, entity, play.positionOf(player).toArray());
  };
  scene.onKey('KeyG', 'call a group', () => void gather());
}
