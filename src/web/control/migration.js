// Brings what earlier releases kept in this browser up to date, on the first visit.

import { newToken } from "../edge/api.js";
import { HOME, atRoot, browser } from "../edge/storage.js";
import { firstReleaseEntries, withDedupeKey, withOwnCustom } from "../state/migration.js";
import { FIRST_CHOICES } from "../state/setup.js";
import { KEY, loadEntries, loadEntry } from "./library.js";

const NOT_SHARED = ["private", "public-url", "boards", "format"];
const FORMAT = 4;

export function migrateOnce() {
  if (browser.load("format") >= FORMAT) return;
  if (HOME !== "/" && !browser.load("carried-over")) copyFromRoot();
  for (const entry of Object.values(loadEntries()))
    browser.save(KEY + entry.id, withDedupeKey(entry));
  for (const entry of firstReleaseEntries(browser.load)) {
    if (!loadEntry(entry.id)) browser.save(KEY + entry.id, entry);
  }
  const choices = browser.load("choices");
  if (choices && !choices.palette)
    browser.save("choices", {
      ...FIRST_CHOICES,
      ...withOwnCustom({ ...FIRST_CHOICES, ...choices }),
    });
  const statistics = browser.load("statistics");
  if (statistics && !browser.load("totals")) browser.save("totals", [statistics]);
  if (!browser.load("key")) browser.save("key", newToken());
  if (browser.isAllSaved()) browser.save("format", FORMAT);
}

/** A server under a path once kept everything for the whole origin. */
function copyFromRoot() {
  for (const key of atRoot.keys().filter((key) => !NOT_SHARED.includes(key))) {
    const value = atRoot.load(key);
    // Another server may have called it gone.
    if (!value?.home)
      browser.save(key, value?.status === "gone" ? { ...value, status: "unknown" } : value);
  }
}
