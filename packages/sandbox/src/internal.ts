// For twokey's own packages. Any release may change it.
export { type CommandPlace, type Confine, stepOf } from "./command-place.ts";
export { dropLinks } from "./links.ts";
export { sandboxOnResume } from "./require.ts";
