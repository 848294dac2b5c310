/** The API role: the use cases as plain services, and {@code http} and {@code mcp} as their adapters. */
@NullMarked
package dev.lastro.server.api;

import org.jspecify.annotations.NullMarked;
