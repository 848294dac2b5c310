/** The command line: HTTP clients that start no Spring context. */
@NullMarked
package dev.lastro.cli;

import org.jspecify.annotations.NullMarked;
