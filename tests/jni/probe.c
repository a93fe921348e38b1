// The native half of Probe.java.
#include <jni.h>
#include <pthread.h>
#include <stdio.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)
#define NATIVE(Result, name, ...) \
  JNIEXPORT Result JNICALL Java_Probe_##name(JNIEnv* env, jobject self __VA_OPT__(, ) __VA_ARGS__)

static JavaVM* java_vm;
static jobject strong_reference;
static jweak weak_reference;

static void run(JNIEnv* env, jobject action) {
  JNI(CallVoidMethod, action, JNI(GetMethodID, JNI(FindClass, "java/lang/Runnable"), "run", "()V"));
}

static jstring registered(JNIEnv* env, jclass probe, jint value) {
  char text[32];
  snprintf(text, sizeof text, "registered %d", value);
  return JNI(NewStringUTF, text);
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void* reserved) {
  JNIEnv* env = NULL;
  java_vm = vm;
  if ((*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
  const JNINativeMethod method = {"registered", "(I)Ljava/lang/String;", (void*)registered};
  return JNI(RegisterNatives, JNI(FindClass, "Probe"), &method, 1) == JNI_OK ? JNI_VERSION_1_8 : JNI_ERR;
}

NATIVE(jint, loadedVersion) { return JNI(GetVersion); }
NATIVE(void, unregister) { JNI(UnregisterNatives, self); }
NATIVE(jint, overloaded__I, jint value) { return value + 1; }
NATIVE(jint, overloaded___3Ljava_lang_String_2, jobjectArray values) { return JNI(GetArrayLength, values); }
NATIVE(jint, with_1odd_00024n_000e4me) { return 99; }
NATIVE(jbyte, narrow, jint value) { return (jbyte)value; }
NATIVE(jfloat, half, jfloat value) { return value / 2; }

NATIVE(jdouble, manyArguments, jbyte a, jfloat b, jlong c, jdouble d, jshort e, jfloat f, jchar g, jdouble h, jint i,
       jfloat j, jboolean k, jdouble l, jlong m, jfloat n, jint o, jdouble p, jobject q, jfloat r, jint s, jdouble t) {
  const double values[] = {a, b, (double)c, d, e, f, g, h, i, j, k, l, (double)m, n, o, p, JNI(GetStringLength, q),
                           r, s, t};
  double sum = 0;
  for (int index = 0; index < 20; ++index) sum += values[index] * (index + 1);
  return sum;
}

NATIVE(void, changeFields) {
  jclass type = JNI(GetObjectClass, self);
  jfieldID counter = JNI(GetStaticFieldID, type, "counter", "J");
  jfieldID letter = JNI(GetFieldID, type, "letter", "C");
  jfieldID ratio = JNI(GetFieldID, type, "ratio", "F");
  JNI(SetStaticLongField, type, counter, JNI(GetStaticLongField, type, counter) + 2);
  JNI(SetCharField, self, letter, JNI(GetCharField, self, letter) + 1);
  JNI(SetFloatField, self, ratio, JNI(GetFloatField, self, ratio) * 3);
  JNI(SetBooleanField, self, JNI(GetFieldID, type, "flag", "Z"), JNI_TRUE);
  JNI(SetObjectField, self, JNI(GetFieldID, type, "link", "Ljava/lang/Object;"), self);
}

NATIVE(jobjectArray, callBack) {
  jclass derived = JNI(FindClass, "Probe$Derived");
  jclass base = JNI(GetSuperclass, derived);
  jmethodID describe = JNI(GetMethodID, base, "describe", "()Ljava/lang/String;");
  jmethodID mix = JNI(GetStaticMethodID, self, "mix", "(ZBCSIJFDLjava/lang/String;)Ljava/lang/String;");
  jobject object = JNI(NewObject, derived, JNI(GetMethodID, derived, "<init>", "(FB)V"), 1.5F, -2);
  jstring text = JNI(NewStringUTF, "text");
  const jvalue values[] = {{.z = 0},  {.b = -1}, {.c = 'y'}, {.s = -2},  {.i = -3},
                           {.j = -4}, {.f = 5},  {.d = 6},   {.l = NULL}};
  const jobject results[] = {
      JNI(CallObjectMethod, object, describe),
      JNI(CallNonvirtualObjectMethod, object, base, describe),
      JNI(CallObjectMethod, JNI(AllocObject, derived), describe),
      JNI(CallStaticObjectMethod, self, mix, JNI_TRUE, -8, 'x', -16, 32, (jlong)1 << 40, 0.25F, 0.125, text),
      JNI(CallStaticObjectMethodA, self, mix, values),
  };
  jobjectArray array = JNI(NewObjectArray, 5, JNI(GetObjectClass, text), NULL);
  for (int index = 0; index < 5; ++index) JNI(SetObjectArrayElement, array, index, results[index]);
  return array;
}

NATIVE(jobject, roundTrip, jobject method, jobject field) {
  if (JNI(GetStaticLongField, self, JNI(FromReflectedField, field)) != 42) return NULL;
  return JNI(ToReflectedMethod, JNI(FindClass, "Probe$Base"), JNI(FromReflectedMethod, method), JNI_FALSE);
}

NATIVE(jobject, defineAndFindModule, jobject loader, jbyteArray bytes) {
  jbyte* copy = JNI(GetByteArrayElements, bytes, NULL);
  jclass defined = JNI(DefineClass, "Probe$Base", loader, copy, JNI(GetArrayLength, bytes));
  JNI(ReleaseByteArrayElements, bytes, copy, JNI_ABORT);
  return JNI(IsAssignableFrom, defined, JNI(FindClass, "Probe$Base")) ? NULL : JNI(GetModule, defined);
}

NATIVE(void, changeArrays, jintArray kept, jdoubleArray discarded, jbyteArray critical) {
  jint* numbers = JNI(GetIntArrayElements, kept, NULL);
  numbers[0] = 10;
  JNI(ReleaseIntArrayElements, kept, numbers, JNI_COMMIT);
  JNI(SetIntArrayRegion, kept, 2, 1, numbers);
  JNI(ReleaseIntArrayElements, kept, numbers, JNI_ABORT);

  jdouble* fractions = JNI(GetDoubleArrayElements, discarded, NULL);
  fractions[0] = 0;
  JNI(ReleaseDoubleArrayElements, discarded, fractions, JNI_ABORT);

  jbyte* bytes = JNI(GetPrimitiveArrayCritical, critical, NULL);
  bytes[1] = -7;
  JNI(ReleasePrimitiveArrayCritical, critical, bytes, 0);
}

NATIVE(void, readPastEnd, jintArray values) {
  jint buffer[4];
  JNI(GetIntArrayRegion, values, 1, 4, buffer);
}

NATIVE(jobjectArray, fill, jclass type, jobject first, jobject second) {
  jobjectArray array = JNI(NewObjectArray, 3, type, first);
  JNI(SetObjectArrayElement, array, 1, second);
  return array;
}

NATIVE(jstring, reverse, jstring text) {
  jchar reversed[16];
  const jsize length = JNI(GetStringLength, text);
  const jchar* units = JNI(GetStringChars, text, NULL);
  for (int index = 0; index < length; ++index) reversed[index] = units[length - 1 - index];
  JNI(ReleaseStringChars, text, units);
  return JNI(NewString, reversed, length);
}

NATIVE(jstring, modifiedUtf8, jstring text) {
  char hex[64] = "";
  const char* bytes = JNI(GetStringUTFChars, text, NULL);
  const size_t length = JNI(GetStringUTFLength, text);
  for (size_t index = 0; index < length; ++index) snprintf(hex + 2 * index, 3, "%02x", (unsigned char)bytes[index]);
  const jboolean round_trips = JNI(GetStringLength, JNI(NewStringUTF, bytes)) == JNI(GetStringLength, text);
  JNI(ReleaseStringUTFChars, text, bytes);
  return round_trips ? JNI(NewStringUTF, hex) : NULL;
}

NATIVE(void, throwNew) {
  jclass type = JNI(FindClass, "java/io/IOException");
  JNI(ThrowNew, type, "from C");
  JNI(DeleteLocalRef, type);  // allowed while the exception is pending
}

NATIVE(jthrowable, catchFrom, jobject action) {
  run(env, action);
  jthrowable thrown = JNI(ExceptionOccurred);
  JNI(ExceptionClear);
  return JNI(ExceptionCheck) ? NULL : thrown;
}

NATIVE(void, findMissing, jint what) {
  if (what == 0) JNI(FindClass, "no/Such");
  if (what == 1) JNI(GetMethodID, self, "mix", "()V");
  if (what == 2) JNI(GetFieldID, self, "counter", "J");
  if (what == 3) JNI(GetStaticMethodID, self, "changeFields", "()V");
  if (what == 4) JNI(GetStaticFieldID, self, "flag", "Z");
  if (what == 5) JNI(RegisterNatives, self, &(JNINativeMethod){"registered", "()V", (void*)registered}, 1);
  if (what == 6) JNI(RegisterNatives, self, &(JNINativeMethod){"binding", "()V", (void*)registered}, 1);
  if (what == 7) JNI(FindClass, "java.lang.String");
}

NATIVE(void, hold, jobject strong, jobject weak) {
  strong_reference = JNI(NewGlobalRef, strong);
  weak_reference = JNI(NewWeakGlobalRef, weak);
  JNI(DeleteGlobalRef, JNI(NewGlobalRef, strong));
}

NATIVE(jstring, referenceKinds, jobject local) {
  char text[32];
  jweak weak = JNI(NewWeakGlobalRef, local);
  snprintf(text, sizeof text, "%d %d %d %d", JNI(GetObjectRefType, local), JNI(GetObjectRefType, strong_reference),
           JNI(GetObjectRefType, weak), JNI(IsSameObject, weak, local));
  JNI(DeleteWeakGlobalRef, weak);
  return JNI(NewStringUTF, text);
}

NATIVE(jboolean, weakIsCleared) { return JNI(IsSameObject, weak_reference, NULL); }

NATIVE(void, release) {
  JNI(DeleteGlobalRef, strong_reference);
  JNI(DeleteWeakGlobalRef, weak_reference);
}

// Makes far more garbage than the heap holds, while one string lives only in a local reference.
NATIVE(jstring, survivesCollections) {
  JNI(PushLocalFrame, 4);
  jstring survivor = JNI(PopLocalFrame, JNI(NewStringUTF, "survivor"));
  for (int round = 0; round < 1000; ++round) {
    JNI(DeleteLocalRef, JNI(NewByteArray, 1 << 17));
    JNI(PushLocalFrame, 4);
    JNI(NewByteArray, 1 << 17);
    JNI(NewStringUTF, "imposter");
    JNI(PopLocalFrame, NULL);
  }
  return survivor;
}

NATIVE(jobject, wrapNativeMemory) {
  static char memory[] = {1, 2, 3};
  return JNI(NewDirectByteBuffer, memory, sizeof memory);
}

NATIVE(jint, sumDirect, jobject buffer) {
  const char* bytes = JNI(GetDirectBufferAddress, buffer);
  jint sum = bytes == NULL ? -1 : 0;
  for (jlong index = 0; index < JNI(GetDirectBufferCapacity, buffer); ++index) sum += bytes[index];
  return sum;
}

static void* attach_and_run(void* action) {
  JNIEnv* env = NULL;
  JavaVMAttachArgs wishes = {JNI_VERSION_1_8, "from C", NULL};
  if ((*java_vm)->GetEnv(java_vm, (void**)&env, JNI_VERSION_1_8) != JNI_EDETACHED) return NULL;
  if ((*java_vm)->AttachCurrentThread(java_vm, (void**)&env, &wishes) != JNI_OK) return NULL;
  run(env, action);
  (*java_vm)->DetachCurrentThread(java_vm);
  return NULL;
}

NATIVE(void, runOnNativeThread, jobject action) {
  pthread_t thread;
  jobject shared = JNI(NewGlobalRef, action);
  pthread_create(&thread, NULL, attach_and_run, shared);
  pthread_join(thread, NULL);
  JNI(DeleteGlobalRef, shared);
}

NATIVE(void, whileLocked, jobject lock, jobject action) {
  JNI(MonitorEnter, lock);
  run(env, action);
  JNI(MonitorExit, lock);
}

NATIVE(void, synchronizedCall, jobject action) { run(env, action); }
