/** The CLI's calls to the HTTP API, and their failures in words that say what to do. */
@NullMarked
package dev.lastro.cli.client;

import org.jspecify.annotations.NullMarked;
