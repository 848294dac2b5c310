package dev.lastro.client.model;

import java.util.List;

/** A listing short enough to need no pages. */
public record Items<T>(List<T> items) {}
