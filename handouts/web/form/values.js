// Reading an answer, which may be any JSON if it was loaded from a file.

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @type {(value: unknown) => string} */
export const asText = (value) => (typeof value === "string" ? value : (value ?? null) === null ? "" : JSON.stringify(value));

/**
 * The items of a list. A text is split roughly, which is only ever used to display it.
 * @type {(value: unknown) => string[]}
 */
export const asList = (value) => (Array.isArray(value) ? value.map(asText) : (asText(value).match(/[^\s,()[\]"]+/g) ?? []));

/** An empty square in a board's text. In a list, an empty entry is null. */
export const GAP = "?";

/** @type {(entry: unknown) => boolean} */
export const isGap = (entry) => ["", GAP].includes(asText(entry));
