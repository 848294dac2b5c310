package dev.lastro.client.model;

/** An embedding model that a collection or a rebuild may name. */
public record ModelSummary(String name) {}
