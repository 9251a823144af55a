/** Whether `path` is `folder`, or lies inside it. Both use forward slashes. */
export function covers(folder: string, path: string): boolean {
  return path === folder || (path.startsWith(folder) && path[folder.length] === '/');
}
