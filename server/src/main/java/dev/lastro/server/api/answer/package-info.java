/** Answering a question: evidence, the caches, generation and its check. Start at {@link dev.lastro.server.api.answer.AnswerService}. */
@NullMarked
package dev.lastro.server.api.answer;

import org.jspecify.annotations.NullMarked;
