/** The jobs that any number of workers share: retries of letters, reindexing, vector indexes, statistics, vacuum and expiry. */
@NullMarked
package dev.lastro.consumer.background;

import org.jspecify.annotations.NullMarked;
