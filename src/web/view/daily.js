// Today's code and puzzle, and the calendar of past days.

import { actions, state } from "../control/store.js";
import {
  CLASSIC,
  dailyAt,
  dailyPath,
  daysIn,
  isDecided,
  localDay,
  minutesToMidnight,
  tryAt,
  wasTried,
} from "../state/daily.js";
import { h, link } from "./dom.js";
import { iconButton } from "./icons.js";
import { language, words } from "./locale.js";
import { distribution, figures } from "./statistics.js";

/** @import { Child, DailyDialog, VNode } from "../types.js" */

/** @type {Record<string, string>} */
const SIGNS = { won: "✓", lost: "✕" };

/** @type {(day: string, parts: Intl.DateTimeFormatOptions) => string} */
const dayName = (day, parts) =>
  new Date(day).toLocaleDateString(language, { ...parts, timeZone: "UTC" });

/** @type {(isPuzzle: boolean) => boolean} */
export const isDailyDue = (isPuzzle) =>
  !state.isPrivate &&
  !isDecided(tryAt(state.entries, dailyPath(localDay(state.now), CLASSIC, isPuzzle)));

/** @type {(isPuzzle: boolean, isMain?: boolean) => VNode} */
export const dailyLink = (isPuzzle, isMain) =>
  isPuzzle ? link(words.todaysPuzzle, "puzzle", isMain) : link(words.todaysCode, "daily", isMain);

/** @returns {VNode} */
export function untilNext() {
  const minutes = minutesToMidnight(state.now);
  /** @type {[number, Intl.RelativeTimeFormatUnit]} */
  const [amount, unit] = minutes < 150 ? [minutes, "minute"] : [Math.round(minutes / 60), "hour"];
  return h("p.soft", words.nextDaily(new Intl.RelativeTimeFormat(language).format(amount, unit)));
}

/** @type {(dialog: DailyDialog) => Child[]} */
export function calendar({ month }) {
  const { turnPage } = actions.daily;
  const [today, days] = [localDay(state.now), daysIn(month)];
  const cells = days.map((day) => {
    const number = `${Number(day.slice(8))}`;
    if (day > today) return h("small", number);
    const tried = tryAt(state.entries, dailyPath(day));
    const status = tried && wasTried(tried) ? tried.status : undefined;
    const isPractice = status && dailyAt(state.entries, tried, state.now)?.isPractice;
    const label = [
      dayName(day, { dateStyle: "long" }),
      isPractice && words.groups.practice,
      status && words.statuses[status],
    ]
      .filter(Boolean)
      .join(", ");
    const props = {
      href: `#/${dailyPath(day)}`,
      class: isPractice ? "practice" : status,
      "aria-label": label,
      "aria-current": day === today && "date",
    };
    return h("a", props, number, !isPractice && SIGNS[status ?? ""]);
  });
  // That month began on a Sunday.
  const weekdays = daysIn("2023-01")
    .slice(0, 7)
    .map((day) => h("small", dayName(day, { weekday: "narrow" })));
  return [
    h("div.actions.wrapping", dailyLink(false), dailyLink(true)),
    untilNext(),
    h(
      "div.dialog-head",
      iconButton("back", words.earlierMonth, () => turnPage(-1), { "data-repeats": true }),
      h("h3", dayName(days[0], { month: "long", year: "numeric" })),
      iconButton("forward", words.laterMonth, () => turnPage(1), {
        "data-repeats": true,
        disabled: today.startsWith(month),
      }),
    ),
    h(
      "div.calendar",
      ...weekdays,
      ...Array(new Date(days[0]).getUTCDay()).fill(h("span")),
      ...cells,
    ),
    h("small", words.streakMeans),
    figures("daily"),
    distribution("daily"),
  ];
}
