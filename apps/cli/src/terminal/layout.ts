// These libraries set up Unicode tables as they load, which a run with no terminal need not wait for.
type Wrapping = typeof import("wrap-ansi");
type Redrawing = typeof import("log-update");

export const wrapAnsi: Wrapping["default"] = (...args) => (require("wrap-ansi") as Wrapping).default(...args);

export const createLogUpdate: Redrawing["createLogUpdate"] = (...args) =>
  (require("log-update") as Redrawing).createLogUpdate(...args);
