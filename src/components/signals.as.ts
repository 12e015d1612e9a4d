/** The first of eight bits, one for each leg. */
export const SIGNAL_FOOTFALL = 1;
export const FOOTFALL_SIGNALS = 255;
export const SIGNAL_ARRIVED = 256;
export const SIGNAL_UNREACHABLE = 512;
export const SIGNAL_NEW_ROUTE = 1024;
export const SIGNAL_CHECK_ROUTE = 2048;
/** The played clip has passed a marker, or ended. */
export const SIGNAL_CUE = 4096;
/** A layer has done so, or has faded out. */
export const SIGNAL_LAYERS = 8192;
/** The first of four bits, one for each `FLIGHT_` stage. */
export const SIGNAL_FLIGHT = 16384;

/**
 * What has happened to a character. `input` and `locomotion` set bits, on any thread, and the main
 * thread then turns them into events in a fixed order.
 */
@unmanaged
export class Signals {
  bits!: i32;
  /** Metres a second at which it last landed. */
  landingSpeed!: f32;
}
