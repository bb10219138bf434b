// Numbers as a chart writes them.
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
// A format takes far longer to make than to use.
const formats = {};

export function inFull(value, digits = 10) {
  formats[digits] ??= new Intl.NumberFormat("en", { maximumSignificantDigits: digits });
  return formats[digits].format(value + 0).replace("-", "−");
}

export function asPower(value, digits = 10) {
  if (!value) return "0";
  const [leading, exponent] = value.toExponential(digits - 1).split("e").map(Number);
  const raised = String(exponent).replace("-", "⁻").replace(/\d/g, (digit) => RAISED[digit]);
  return `${inFull(leading)}×10${raised}`.replace(/^1×/, "");
}

/** A number that stands alone: four digits, or all of those before the point. */
export function briefly(value) {
  const size = Math.abs(value);
  if (size >= 1e7 || size < 1e-4) return asPower(value, 4);
  return size >= 1000 ? inFull(Math.round(value)) : inFull(value, 4);
}
