<abi-corpus version='2.1'>
  <elf-function-symbols>
    <elf-symbol name='use_types' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='tests/install/abi/plugin_types.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='80f4b756' size-in-bits='4096' id='56109be8'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='4096' id='d90ef4d2'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <enum-decl name='vf_filter_flags' id='652088bf'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_ON_HOST' value='1'/>
      <enumerator name='VF_EACH_COMPONENT' value='2'/>
      <enumerator name='VF_GATHERS_FRAMES' value='4'/>
      <enumerator name='VF_VIEWER_ONLY' value='8'/>
      <enumerator name='VF_EMITS_FRAMES' value='16'/>
      <enumerator name='VF_REMEMBERS_FRAMES' value='32'/>
    </enum-decl>
    <enum-decl name='vf_kind' id='f8628097'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_IMAGE' value='1'/>
      <enumerator name='VF_TABLE' value='2'/>
      <enumerator name='VF_MESH' value='4'/>
      <enumerator name='VF_ANY_KIND' value='255'/>
    </enum-decl>
    <enum-decl name='vf_param_kind' id='e20f5cb1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_PARAM_BOOL' value='1'/>
      <enumerator name='VF_PARAM_INTEGER' value='2'/>
      <enumerator name='VF_PARAM_REAL' value='3'/>
      <enumerator name='VF_PARAM_CHOICE' value='4'/>
      <enumerator name='VF_PARAM_TEXT' value='5'/>
      <enumerator name='VF_PARAM_PATH' value='6'/>
      <enumerator name='VF_PARAM_LENGTHS' value='7'/>
      <enumerator name='VF_PARAM_REALS' value='8'/>
      <enumerator name='VF_PARAM_INTEGERS' value='9'/>
      <enumerator name='VF_PARAM_CONSTANTS' value='10'/>
    </enum-decl>
    <enum-decl name='vf_status' id='fc7ed90b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_OK' value='0'/>
      <enumerator name='VF_EUSAGE' value='1'/>
      <enumerator name='VF_EIO' value='2'/>
      <enumerator name='VF_EFORMAT' value='3'/>
      <enumerator name='VF_EDATA' value='4'/>
      <enumerator name='VF_EDEVICE' value='5'/>
      <enumerator name='VF_ENOMEM' value='6'/>
      <enumerator name='VF_ECANCELLED' value='7'/>
      <enumerator name='VF_END' value='8'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <class-decl name='vf_constants' size-in-bits='8256' is-struct='yes' visibility='default' id='cd40a6ff'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='56109be8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4160'>
        <var-decl name='value' type-id='d90ef4d2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_filter' size-in-bits='1152' is-struct='yes' visibility='default' id='be9494c8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='filter_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='port_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='param_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='summary' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='details' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reference' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='example' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='inputs' type-id='c440f674' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='outputs' type-id='c440f674' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='params' type-id='4b236798' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='args_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='flags' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='check' type-id='9f004d6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='plan' type-id='9f004d6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='run' type-id='52a919da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='voxel' type-id='3f42d695' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='output_kind' type-id='1b1324ae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='finish' type-id='52a919da' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_numbers' size-in-bits='4160' is-struct='yes' visibility='default' id='47505618'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='d90ef4d2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_param' size-in-bits='640' is-struct='yes' visibility='default' id='34140e0f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='8690933d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='def' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='required' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='min' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='slider_max' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='choices' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='help' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_plugin' size-in-bits='128' is-struct='yes' visibility='default' id='aa9b04b9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='abi' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='filters' type-id='89a9776a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_port' size-in-bits='256' is-struct='yes' visibility='default' id='03934009'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='df084263' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='help' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='optional' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='repeats' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='208'>
        <var-decl name='any_grid' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='216'>
        <var-decl name='scalar' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='grid_only' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='by_region' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='vf_constants' type-id='cd40a6ff' id='7290a802'/>
    <typedef-decl name='vf_filter' type-id='be9494c8' id='c746e697'/>
    <typedef-decl name='vf_filter_flags' type-id='652088bf' id='8ffd190b'/>
    <typedef-decl name='vf_job' type-id='21902621' id='95d2e27c'/>
    <typedef-decl name='vf_kind' type-id='f8628097' id='df084263'/>
    <typedef-decl name='vf_numbers' type-id='47505618' id='639f49c9'/>
    <typedef-decl name='vf_param' type-id='34140e0f' id='8dc123d2'/>
    <typedef-decl name='vf_param_kind' type-id='e20f5cb1' id='8690933d'/>
    <typedef-decl name='vf_plan' type-id='85baa6f5' id='bdbe9432'/>
    <typedef-decl name='vf_plugin' type-id='aa9b04b9' id='d62d059a'/>
    <typedef-decl name='vf_port' type-id='03934009' id='81d872c6'/>
    <typedef-decl name='vf_status' type-id='fc7ed90b' id='d2fc180f'/>
    <typedef-decl name='vf_voxel' type-id='901039be' id='5c155257'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='7290a802' const='yes' id='0b823692'/>
    <pointer-type-def type-id='0b823692' size-in-bits='64' id='d5fc23a8'/>
    <qualified-type-def type-id='c746e697' const='yes' id='aa337187'/>
    <pointer-type-def type-id='aa337187' size-in-bits='64' id='9bfbf357'/>
    <qualified-type-def type-id='9bfbf357' const='yes' id='13eb7504'/>
    <pointer-type-def type-id='13eb7504' size-in-bits='64' id='89a9776a'/>
    <qualified-type-def type-id='639f49c9' const='yes' id='0ea381b9'/>
    <pointer-type-def type-id='0ea381b9' size-in-bits='64' id='9e64fa69'/>
    <qualified-type-def type-id='8dc123d2' const='yes' id='7e941922'/>
    <pointer-type-def type-id='7e941922' size-in-bits='64' id='4b236798'/>
    <qualified-type-def type-id='d62d059a' const='yes' id='ade5448a'/>
    <pointer-type-def type-id='ade5448a' size-in-bits='64' id='5feb07e0'/>
    <qualified-type-def type-id='81d872c6' const='yes' id='477c0816'/>
    <pointer-type-def type-id='477c0816' size-in-bits='64' id='c440f674'/>
    <pointer-type-def type-id='16aa4c64' size-in-bits='64' id='1b1324ae'/>
    <pointer-type-def type-id='f2d5d710' size-in-bits='64' id='52a919da'/>
    <pointer-type-def type-id='06e44cc0' size-in-bits='64' id='9f004d6a'/>
    <pointer-type-def type-id='95d2e27c' size-in-bits='64' id='ff825679'/>
    <pointer-type-def type-id='bdbe9432' size-in-bits='64' id='83bf4205'/>
    <pointer-type-def type-id='5c155257' size-in-bits='64' id='f46b15d4'/>
    <pointer-type-def type-id='0339d1f9' size-in-bits='64' id='3f42d695'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <class-decl name='vf_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='21902621'/>
    <class-decl name='vf_plan' is-struct='yes' visibility='default' is-declaration-only='yes' id='85baa6f5'/>
    <class-decl name='vf_voxel' is-struct='yes' visibility='default' is-declaration-only='yes' id='901039be'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='use_types' mangled-name='use_types' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_types'>
      <parameter type-id='5feb07e0'/>
      <parameter type-id='9e64fa69'/>
      <parameter type-id='d5fc23a8'/>
      <parameter type-id='8ffd190b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='16aa4c64'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='df084263'/>
    </function-type>
    <function-type size-in-bits='64' id='f2d5d710'>
      <parameter type-id='ff825679'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='06e44cc0'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='0339d1f9'>
      <parameter type-id='f46b15d4'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
