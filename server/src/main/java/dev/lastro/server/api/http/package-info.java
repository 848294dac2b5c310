/** The HTTP adapter: keys, problem documents, limits on replies, and the console. */
@NullMarked
package dev.lastro.server.api.http;

import org.jspecify.annotations.NullMarked;
