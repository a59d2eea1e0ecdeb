"""Trains a tiny Keras model with a vocabulary on made-up parcels, and exports it.

This is the only step that needs TensorFlow. examples/parcel_model is its result:

    python examples/export_keras_model.py examples/parcel_model
"""

import sys

import keras
import numpy as np
import tensorflow as tf

keras.utils.set_random_seed(0)
random = np.random.default_rng(0)
cities = random.choice(["Lima", "Oslo", "Pune"], (600, 1))
weights = random.uniform(0, 20, (600, 1)).astype("float32")
is_late = (weights + 8 * (cities == "Oslo") > 14).astype("float32")

city = keras.Input((1,), dtype="string", name="city")
kilos = keras.Input((1,), name="kilos")
lookup = keras.layers.StringLookup(vocabulary=["Lima", "Oslo", "Pune"], output_mode="one_hot")
normalize = keras.layers.Normalization()
normalize.adapt(weights)
features = keras.layers.concatenate([keras.ops.cast(lookup(city), "float32"), normalize(kilos)])
late = keras.layers.Dense(1, activation="sigmoid")(features)

model = keras.Model({"city": city, "kilos": kilos}, {"late": late})
model.compile(keras.optimizers.Adam(0.1), "binary_crossentropy")
model.fit({"city": tf.constant(cities), "kilos": weights}, {"late": is_late}, epochs=10, verbose=0)
model.export(sys.argv[1])
