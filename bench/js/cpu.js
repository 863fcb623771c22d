/**
 * The CPU seconds that some work takes, on all of this process's threads.
 * @param {() => void} work
 */
export function cpuSeconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}
