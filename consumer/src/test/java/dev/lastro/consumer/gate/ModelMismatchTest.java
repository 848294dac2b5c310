package dev.lastro.consumer.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.consumer.failure.Failure;
import org.junit.jupiter.api.Test;

class ModelMismatchTest {
    private static final Failure.ModelDown CHANGED = new Failure.ModelDown("model_changed", "Another model answers");

    private final ModelMismatch mismatch = new ModelMismatch();

    @Test
    void itOutlastsEachProbeForAsLongAsAGenerationObjects() {
        for (int probe = 0; probe < 3; probe++) {
            mismatch.raise(CHANGED);
            mismatch.review(true);
            assertThat(mismatch.current()).isEqualTo(CHANGED);
        }

        mismatch.review(true);
        assertThat(mismatch.current()).isNull();
    }

    @Test
    void itEndsAtOnceWhenTheAnswerChanges() {
        mismatch.raise(CHANGED);
        mismatch.review(false);

        assertThat(mismatch.current()).isNull();
    }
}
