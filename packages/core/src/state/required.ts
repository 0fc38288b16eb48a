export function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("the reducer asked for a step before the one that it needs");
  return value;
}
