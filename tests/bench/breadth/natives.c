// The native methods of Dynamic.java.
#include <jni.h>

JNIEXPORT jint Java_Dynamic_increment(JNIEnv* env, jclass klass, jint value) { return value + 1; }

JNIEXPORT jint Java_Dynamic_readCount(JNIEnv* env, jclass klass, jobject holder, jintArray addends) {
  jint values[2];
  (*env)->GetIntArrayRegion(env, addends, 0, 2, values);
  (*env)->CallIntMethod(env, holder, (*env)->GetMethodID(env, klass, "add", "(I)I"), values[0] + values[1]);
  return (*env)->GetIntField(env, holder, (*env)->GetFieldID(env, klass, "count", "I"));
}
