/** Checks that an answer says only what its passages back. {@link dev.lastro.text.grounding.AnswerCheck} is the way in. */
@NullMarked
package dev.lastro.text.grounding;

import org.jspecify.annotations.NullMarked;
