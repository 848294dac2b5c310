/** Builds the ONNX graph of a transformer whose publisher gives only its weights, as safetensors. */
@NullMarked
package dev.lastro.models.graph;

import org.jspecify.annotations.NullMarked;
