/** The Model Context Protocol: a thin adapter, as {@code http} is. */
@NullMarked
package dev.lastro.server.api.mcp;

import org.jspecify.annotations.NullMarked;
