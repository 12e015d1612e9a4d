import type { Handle } from '../../components/handle.ts';
import {
  FLIGHT_JUMPED,
  FLIGHT_LANDED,
  LAYOUT,
  SIGNAL_ARRIVED,
  SIGNAL_CUE,
  SIGNAL_FLIGHT,
  SIGNAL_LAYERS,
  SIGNAL_UNREACHABLE,
} from '../../wasm/generated.ts';
import type { WorldState } from '../state.ts';
import { isSignalled, playFlightClips } from '../upkeep/flight.ts';
import { updateLayers } from '../upkeep/layers.ts';
import { updatePlaying } from '../upkeep/playback.ts';
import { refreshAirborne } from '../upkeep/tags.ts';
import { raise } from './queue.ts';

/** Turns the signals that characters have set in this tick into events, clips and tags. */
export function collectEvents(state: WorldState): void {
  const { heap, kernel, events, activeList, stores } = state;
  const pairs = kernel.collectSignals(events.address, activeList.list, activeList.count);
  for (let i = 0; i < pairs; i++) {
    const at = heap.read(LAYOUT.EventQueue, events.address, 'others') / 4 + 2 * i;
    const handle = stores.handles[heap.i32[at]];
    if (handle) handleSignals(state, handle, heap.i32[at + 1]);
  }
  refreshAirborne(state);
}

function handleSignals(state: WorldState, handle: Handle, signals: number): void {
  if (signals & SIGNAL_ARRIVED) raiseOutcome(state, handle, true);
  if (signals & SIGNAL_CUE) updatePlaying(state, handle);
  if (signals & SIGNAL_LAYERS) updateLayers(state, handle);
  if (signals >= SIGNAL_FLIGHT) handleFlight(state, handle, signals);
  if (signals & SIGNAL_UNREACHABLE) raiseOutcome(state, handle, false);
  state.router?.notice(handle, signals);
}

function raiseOutcome(state: WorldState, { entity, following }: Handle, isThere: boolean): void {
  if (!following) return raise(state, { type: isThere ? 'arrived' : 'unreachable', entity });
  raise(state, { type: isThere ? 'caught-up' : 'lost-target', entity, target: following.entity });
}

function handleFlight(state: WorldState, handle: Handle, signals: number): void {
  const { entity, records } = handle;
  const speed = state.heap.read(LAYOUT.Signals, records.signals, 'landingSpeed');
  if (isSignalled(signals, FLIGHT_JUMPED)) raise(state, { type: 'jumped', entity });
  if (isSignalled(signals, FLIGHT_LANDED)) raise(state, { type: 'landed', entity, speed });
  playFlightClips(state, handle, signals);
}
