package dev.lastro.consumer.indexing;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.text.language.Language;
import org.jspecify.annotations.Nullable;

/** A document's text as it is stored, from which any generation's passages can be made. */
public record Source(DocumentKey key, @Nullable String title, String text, Language language) {

    public static Source of(CollectionView collection, DocumentKey key, Content stored) {
        return new Source(
                key, stored.title(), stored.text(), collection.settings().languageOf(stored.language(), stored.text()));
    }
}
