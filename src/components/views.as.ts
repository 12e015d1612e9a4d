// A character's private components lie side by side in one block, so a tick touches one stretch
// of memory. A view is the block's address, typed so that it reaches only the components that one
// part of the kernel needs. It costs nothing at run time.
import { Clearing, Floor } from '../kernel/ground/records.as';
import { after, recordAt, strideOf } from '../kernel/math/memory.as';
import { Avoidance } from './avoidance.as';
import { Body } from './body.as';
import { Contact } from './contact.as';
import { Features } from './features.as';
import { Correction, Feet, Foot } from './feet.as';
import { Gait, GaitFade } from './gait.as';
import { Intent } from './intent.as';
import { LastPose } from './lod.as';
import { Motion } from './motion.as';
import { Playback } from './playback.as';
import { Signals } from './signals.as';
import { Terrain } from './terrain.as';

/** The block has room for the records of this many legs. More have memory of their own. */
export const LEGS_IN_BLOCK = 2;

/** Where the Contacts, the Foots and the Corrections lie, one for each leg. Written at spawn. */
@unmanaged
export class LegRecords {
  contacts!: usize;
  feet!: usize;
  corrections!: usize;
  /** As in CharacterType, which is a load further away. */
  count!: i32;
}

/** What every part may read: where the root is, and how it moves. */
@unmanaged
export class Root {
  // inline
  get intent(): Intent {
    return changetype<Intent>(this);
  }
  /** Where the part of the block starts that is worth prefetching. */
  // inline
  get start(): usize {
    return changetype<usize>(this) + offsetof<Intent>('goalX');
  }

  // inline
  get body(): Body {
    return after<Intent, Body>(this.intent, 1);
  }
  // inline
  get features(): Features {
    return after<Body, Features>(this.body, 1);
  }
  // inline
  get signals(): Signals {
    return after<Features, Signals>(this.features, 1);
  }
  // inline
  get motion(): Motion {
    return after<Signals, Motion>(this.signals, 1);
  }
  // inline
  get terrain(): Terrain {
    return after<Motion, Terrain>(this.motion, 1);
  }
}

/** For steering and the motor, which know nothing of clips or legs. */
@unmanaged
export class Agent extends Root {
  // inline
  get avoidance(): Avoidance {
    return after<Terrain, Avoidance>(this.terrain, 1);
  }
  /** A copy of the triangle under the root, from which its probes start. */
  // inline
  get floorCache(): Floor {
    return after<Avoidance, Floor>(this.avoidance, 1);
  }
  /** Space round the root that is known to hold no wall. */
  // inline
  get wallCache(): Clearing {
    return after<Floor, Clearing>(this.floorCache, 1);
  }
}

/** For the gait and the feet, which know nothing of neighbours or walls. */
@unmanaged
export class Walker extends Root {
  // inline
  get playback(): Playback {
    return after<Clearing, Playback>(changetype<Agent>(this).wallCache, 1);
  }
  // inline
  get gait(): Gait {
    return after<Playback, Gait>(this.playback, 1);
  }
  // inline
  get gaitFade(): GaitFade {
    return after<Gait, GaitFade>(this.gait, 1);
  }
  // inline
  get lastPose(): LastPose {
    return after<GaitFade, LastPose>(this.gaitFade, 1);
  }
  // inline
  get feet(): Feet {
    return after<LastPose, Feet>(this.lastPose, 1);
  }
  // inline
  get legCount(): i32 {
    return this.legRecords.count;
  }
  // inline
  get legRecords(): LegRecords {
    return after<Feet, LegRecords>(this.feet, 1);
  }
  // inline
  contact(leg: i32): Contact {
    return recordAt<Contact>(this.legRecords.contacts, leg);
  }
  // inline
  foot(leg: i32): Foot {
    return recordAt<Foot>(this.legRecords.feet, leg);
  }
  // inline
  correction(leg: i32): Correction {
    return recordAt<Correction>(this.legRecords.corrections, leg);
  }
  /** Where the block's own Contacts start, where they end, and where its Foots do. */
  // inline
  get ownLegs(): usize {
    return changetype<usize>(this.legRecords) + strideOf<LegRecords>();
  }
  // inline
  get ownContactsEnd(): usize {
    return this.ownLegs + <usize>LEGS_IN_BLOCK * strideOf<Contact>();
  }
  // inline
  get ownFeetEnd(): usize {
    return this.ownContactsEnd + <usize>LEGS_IN_BLOCK * strideOf<Foot>();
  }
}

export function legRecordBytes(legCount: i32): usize {
  return <usize>legCount * (strideOf<Contact>() + strideOf<Foot>() + strideOf<Correction>());
}

/** Lays out its legs' records at `address`, or in its own block where that is 0. */
export function placeLegRecords(walker: Walker, address: usize): void {
  const records = walker.legRecords;
  records.count = walker.body.type.legCount;
  records.contacts = address ? address : walker.ownLegs;
  records.feet = records.contacts + <usize>walker.legCount * strideOf<Contact>();
  records.corrections = records.feet + <usize>walker.legCount * strideOf<Foot>();
}

/** Where the components that TypeScript touches lie in a block, in bytes. */
@unmanaged
export class BlockLayout {
  body!: usize;
  features!: usize;
  signals!: usize;
  intent!: usize;
  motion!: usize;
  playback!: usize;
  gait!: usize;
  feet!: usize;
  legRecords!: usize;
  /** The size of the block. */
  end!: usize;
}

/** Fills in a BlockLayout, so that the order above is written only once. */
export function describeBlock(address: usize): void {
  const layout = changetype<BlockLayout>(address);
  const block = changetype<Walker>(0);
  layout.body = changetype<usize>(block.body);
  layout.features = changetype<usize>(block.features);
  layout.signals = changetype<usize>(block.signals);
  layout.intent = changetype<usize>(block.intent);
  layout.motion = changetype<usize>(block.motion);
  layout.playback = changetype<usize>(block.playback);
  layout.gait = changetype<usize>(block.gait);
  layout.feet = changetype<usize>(block.feet);
  layout.legRecords = changetype<usize>(block.legRecords);
  layout.end = block.ownLegs + legRecordBytes(LEGS_IN_BLOCK);
}
