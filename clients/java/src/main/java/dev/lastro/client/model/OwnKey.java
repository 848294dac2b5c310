package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the caller's own key may do. Its groups are null if it may name any. */
public record OwnKey(
        String id,
        String tenant,
        List<String> roles,
        @JsonSetter(nulls = Nulls.SET) @Nullable List<String> groups) {}
