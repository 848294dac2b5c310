/** Accepting writes, and telling what became of them. Start at {@link dev.lastro.server.api.write.WriteService}. */
@NullMarked
package dev.lastro.server.api.write;

import org.jspecify.annotations.NullMarked;
