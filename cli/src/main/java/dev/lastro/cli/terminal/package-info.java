/** What the CLI prints. All of it passes through here, so that no document can control a terminal. */
@NullMarked
package dev.lastro.cli.terminal;

import org.jspecify.annotations.NullMarked;
