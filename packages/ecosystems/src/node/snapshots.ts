export function ownerOfSnapshot(file: string): string | undefined {
  const [, folder, name] = /^(.*\/|)__snapshots__\/([^/]+\.[cm]?[jt]sx?)\.snap$/.exec(file) ?? [];
  return name && `${folder}${name}`;
}
