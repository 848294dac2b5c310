package dev.lastro.server.api.collections;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.protocol.Names;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.error.ApiException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Finds collections by name, and remembers them so that intake goes on while PostgreSQL is down. */
@Component
public class KnownCollections {

    private final CollectionStore store;
    private final DatabaseHealth database;
    private final Map<String, CollectionView> lastSeen = new ConcurrentHashMap<>();

    KnownCollections(CollectionStore store, DatabaseHealth database) {
        this.store = store;
        this.database = database;
    }

    /** As it stands now, which is how every process follows the alias without being told. */
    public CollectionView current(String name) {
        CollectionView known = lastSeen.get(name);
        if (known != null && store.isCurrent(known)) {
            return known;
        }
        Optional<CollectionView> found = store.find(Names.collection(name));
        if (found.isEmpty()) {
            lastSeen.remove(name);
            throw new ApiException(
                    ErrorCode.UNKNOWN_COLLECTION, "There is no collection " + name + "; an admin can create it");
        }
        return remember(found.get());
    }

    public CollectionView currentOrLastSeen(String name) {
        return database.ifUp(() -> current(name))
                .or(() -> Optional.ofNullable(lastSeen.get(name)))
                .orElseThrow(ApiException::databaseDown);
    }

    public List<CollectionView> all() {
        List<CollectionView> all = store.all();
        lastSeen.keySet().retainAll(all.stream().map(CollectionView::name).collect(Collectors.toSet()));
        all.forEach(this::remember);
        return all;
    }

    public List<CollectionView> lastSeen() {
        return List.copyOf(lastSeen.values());
    }

    public CollectionView remember(CollectionView collection) {
        lastSeen.put(collection.name(), collection);
        return collection;
    }
}
