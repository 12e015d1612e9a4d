// A flinch's springs. The first four are turns, and the last is a shift; all in character space.
export const SPRING_TRUNK = 0;
export const SPRING_HEAD = 1;
export const SPRING_LEFT_ARM = 2;
export const SPRING_RIGHT_ARM = 3;
export const SPRING_HIPS = 4;
export const SPRINGS = 5;
