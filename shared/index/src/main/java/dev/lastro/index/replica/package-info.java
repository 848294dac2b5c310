/** PostgreSQL's streaming replicas, and the check of the log position that keeps them from serving an older state. */
@NullMarked
package dev.lastro.index.replica;

import org.jspecify.annotations.NullMarked;
