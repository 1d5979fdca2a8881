// Line drawings on a grid of 24, which look the same whatever fonts a device has.

import { button, h } from "./dom.js";

/** @import { Props, VNode } from "../types.js" */

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";
const PATHS = {
  plus: `${RING}M12 8v8M8 12h8`,
  chart: "M4 20v-7h5.3M9.3 20V4h5.4v16M14.7 9H20v11H4",
  question: `${RING}M9.5 9.7a2.5 2.5 0 1 1 3.6 2.2c-.7.4-1.1.8-1.1 1.6M12 16.6v.1`,
  globe: `${RING}c-5 5-5 13 0 18 5-5 5-13 0-18M3 12h18`,
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  cross: "M6 6l12 12M18 6L6 18",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
};

/** @type {(name: keyof PATHS) => VNode} */
export const icon = (name) =>
  h(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: PATHS[name] }),
  );

/** @type {(name: keyof PATHS, label: string, action: () => unknown, props?: Props) => VNode} */
export const iconButton = (name, label, action, props) =>
  button(icon(name), action, { class: "quiet", "aria-label": label, title: label, ...props });
