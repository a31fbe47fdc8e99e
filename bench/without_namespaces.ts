/** The words before a command that then can make no namespaces, so that mbr turns to Landlock. */
export const WITHOUT_NAMESPACES: readonly string[] = [
  ...["unshare", "--map-root-user", "sh", "-c"],
  'for kind in user mnt; do echo 0 >/proc/sys/user/max_${kind}_namespaces; done; exec "$@"',
  "sh",
];
