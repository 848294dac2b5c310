/** Fetches models' files from a hub with Hugging Face's API, into a cache that processes share. */
@NullMarked
package dev.lastro.models.hub;

import org.jspecify.annotations.NullMarked;
