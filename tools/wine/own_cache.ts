// Loaded by the test runner under wine, so that what it starts has another cache than its own.
//
// Wine's server cannot close a file while any process has a lock on it, since POSIX would drop that
// lock. Each Deno opens the SQLite files of its cache, and the runner has them locked throughout.
// With one cache, every Deno that a test starts would leave seven files open until the run ends.

Deno.env.set("DENO_DIR", Deno.env.get("TESTS_DENO_DIR")!);
