package dev.lastro.server.api.admin;

import dev.lastro.index.answer.CachedAnswers;
import dev.lastro.index.catalog.CatalogWriter;
import dev.lastro.index.collection.CollectionSettings;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.quality.QualityRecords;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/** Changes a collection's settings, and in the same transaction redacts all that it keeps beside its documents. */
@Component
class Reconfiguration {

    private final Database database;
    private final CollectionStore store;
    private final CatalogWriter catalog;
    private final QualityRecords quality;
    private final CachedAnswers answers;

    Reconfiguration(
            Database database,
            CollectionStore store,
            CatalogWriter catalog,
            QualityRecords quality,
            CachedAnswers answers) {
        this.database = database;
        this.store = store;
        this.catalog = catalog;
        this.quality = quality;
        this.answers = answers;
    }

    CollectionView apply(String collection, UnaryOperator<CollectionSettings> edit) {
        return database.transaction(() -> {
            CollectionView view = store.configure(collection, edit);
            catalog.redact(view);
            quality.redact(view);
            answers.clear(view.id(), null);
            return view;
        });
    }
}
