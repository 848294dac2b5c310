package dev.lastro.client;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Page;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A listing that fetches each page when it is reached. Every iteration starts afresh. */
public final class Paged<T> implements Iterable<T> {
    interface Fetcher<T> {
        Page<T> fetch(@Nullable String cursor, @Nullable Integer limit);
    }

    private final Fetcher<T> fetcher;

    Paged(Fetcher<T> fetcher) {
        this.fetcher = fetcher;
    }

    /** The same listing, fetched so many items at a time; at most 1,000. */
    public Paged<T> withPageSize(int size) {
        return new Paged<>((cursor, limit) -> fetcher.fetch(cursor, requireNonNullElse(limit, size)));
    }

    /** One page, for a caller that keeps the cursor itself. Null gives the first. */
    public Page<T> page(@Nullable String cursor) {
        return fetcher.fetch(cursor, null);
    }

    public Stream<T> stream() {
        return StreamSupport.stream(spliterator(), false);
    }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            private Iterator<T> items = Collections.emptyIterator();
            private @Nullable String cursor;
            private boolean last;

            @Override
            public boolean hasNext() {
                while (!items.hasNext() && !last) {
                    Page<T> page = page(cursor);
                    items = page.items().iterator();
                    cursor = page.nextCursor();
                    last = cursor == null;
                }
                return items.hasNext();
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return items.next();
            }
        };
    }
}
