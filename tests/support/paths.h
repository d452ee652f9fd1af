/* Where tests and benchmarks find their files. */
#ifndef SUPPORT_PATHS_H
#define SUPPORT_PATHS_H

/* The path of a file of real users' work, or NULL where that corpus is absent. */
char *corpus_path(const char *name);

/* An empty folder under the build folder, the same one for the same name. */
char *scratch_dir(const char *name);

#endif
