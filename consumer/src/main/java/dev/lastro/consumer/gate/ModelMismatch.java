package dev.lastro.consumer.gate;

import dev.lastro.consumer.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * That another model answers than the one a generation was made with. It ends when the answer changes, or when no
 * generation has objected between two reviews, as after a rebuild and a switch.
 */
final class ModelMismatch {

    private Failure.@Nullable ModelDown trouble;
    private boolean renewed;

    synchronized void raise(Failure.ModelDown cause) {
        trouble = cause;
        renewed = true;
    }

    synchronized void review(boolean sameAnswer) {
        if (!sameAnswer || !renewed) {
            trouble = null;
        }
        renewed = false;
    }

    synchronized Failure.@Nullable ModelDown current() {
        return trouble;
    }
}
