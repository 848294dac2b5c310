/** Streams files to the API and follows each document until it is searchable. */
@NullMarked
package dev.lastro.cli.ingest;

import org.jspecify.annotations.NullMarked;
