/** The API's requests and replies. Later releases add components to these records, so make a request with its factory or
 * builder where it has one, and do not take a reply apart with a record pattern. An enum's {@code UNKNOWN} stands for a
 * value that is newer than this client. */
@NullMarked
package dev.lastro.client.model;

import org.jspecify.annotations.NullMarked;
