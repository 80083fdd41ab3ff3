#!/bin/sh
# Builds FOLDER/shadow.jar from Debian's packages. Usage: build.sh FOLDER
set -eu
here=$(dirname "$0") out=$1
mkdir -p "$out/sources" "$out/classes"

protoc -I "$here/../../../proto" --java_out="$out/sources" --grpc_out="$out/sources" \
  --plugin=protoc-gen-grpc="$(command -v grpc_java_plugin)" \
  kinesync/v1/gateway.proto kinesync/v1/envelope.proto kinesync/v1/body.proto

jars=$(printf '/usr/share/java/%s.jar ' protobuf guava perfmark-api geronimo-annotation-1.3-spec \
  grpc-api grpc-context grpc-core grpc-netty grpc-protobuf grpc-protobuf-lite grpc-stub \
  netty-buffer netty-codec netty-codec-http netty-codec-http2 netty-common netty-handler netty-handler-proxy \
  netty-resolver netty-transport netty-transport-native-unix-common)
javac -nowarn -cp "$(echo "$jars" | tr ' ' :)" -d "$out/classes" "$here/Shadow.java" "$out"/sources/kinesync/v1/*.java

# A manifest's lines are short, and one that starts with a space continues the last.
{ echo "Class-Path: ."; printf '  %s\n' $jars; } >"$out/manifest"
jar --create --file "$out/shadow.jar" --manifest "$out/manifest" --main-class Shadow -C "$out/classes" .
